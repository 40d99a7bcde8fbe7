package io.github.bayesfilter.internal.kernel;

import static io.github.bayesfilter.internal.kernel.VectorKernel.EXACT;
import static io.github.bayesfilter.internal.kernel.VectorKernel.LANES;
import static io.github.bayesfilter.internal.kernel.VectorKernel.SPECIES;

import jdk.incubator.vector.DoubleVector;

/** The product of many vectors with a panel, in tiles that stay in registers. */
final class Tiles {
  private Tiles() {}

  /**
   * Adds a range of rows' share to four columns of the product, for three vectors' worth of inputs.
   * That takes sixteen registers, which the narrowest vector processors have.
   *
   * @param start the index of the first of those columns in row 0 of the panel
   */
  static void add(
      double[] m,
      int start,
      int stride,
      double[][] in,
      int from,
      int to,
      double[][] out,
      int column,
      int at) {
    // Columns past the last state fall on it first, and are then overwritten.
    double[] out0 = out[column];
    double[] out1 = out[Math.min(out.length - 1, column + 1)];
    double[] out2 = out[Math.min(out.length - 1, column + 2)];
    double[] out3 = out[Math.min(out.length - 1, column + 3)];
    DoubleVector a0 = DoubleVector.fromArray(SPECIES, out0, at);
    DoubleVector b0 = DoubleVector.fromArray(SPECIES, out0, at + LANES);
    DoubleVector c0 = DoubleVector.fromArray(SPECIES, out0, at + 2 * LANES);
    DoubleVector a1 = DoubleVector.fromArray(SPECIES, out1, at);
    DoubleVector b1 = DoubleVector.fromArray(SPECIES, out1, at + LANES);
    DoubleVector c1 = DoubleVector.fromArray(SPECIES, out1, at + 2 * LANES);
    DoubleVector a2 = DoubleVector.fromArray(SPECIES, out2, at);
    DoubleVector b2 = DoubleVector.fromArray(SPECIES, out2, at + LANES);
    DoubleVector c2 = DoubleVector.fromArray(SPECIES, out2, at + 2 * LANES);
    DoubleVector a3 = DoubleVector.fromArray(SPECIES, out3, at);
    DoubleVector b3 = DoubleVector.fromArray(SPECIES, out3, at + LANES);
    DoubleVector c3 = DoubleVector.fromArray(SPECIES, out3, at + 2 * LANES);
    for (int i = from; i < to; i++) {
      DoubleVector z = DoubleVector.fromArray(SPECIES, in[i], at + 2 * LANES);
      DoubleVector y = DoubleVector.fromArray(SPECIES, in[i], at + LANES);
      DoubleVector x = DoubleVector.fromArray(SPECIES, in[i], at);
      DoubleVector t3 = DoubleVector.broadcast(SPECIES, m[start + i * stride + 3]);
      a3 = x.fma(t3, EXACT.cast(a3));
      b3 = y.fma(t3, EXACT.cast(b3));
      c3 = z.fma(t3, EXACT.cast(c3));
      DoubleVector t2 = DoubleVector.broadcast(SPECIES, m[start + i * stride + 2]);
      a2 = x.fma(t2, EXACT.cast(a2));
      b2 = y.fma(t2, EXACT.cast(b2));
      c2 = z.fma(t2, EXACT.cast(c2));
      DoubleVector t1 = DoubleVector.broadcast(SPECIES, m[start + i * stride + 1]);
      a1 = x.fma(t1, EXACT.cast(a1));
      b1 = y.fma(t1, EXACT.cast(b1));
      c1 = z.fma(t1, EXACT.cast(c1));
      DoubleVector t0 = DoubleVector.broadcast(SPECIES, m[start + i * stride]);
      a0 = x.fma(t0, EXACT.cast(a0));
      b0 = y.fma(t0, EXACT.cast(b0));
      c0 = z.fma(t0, EXACT.cast(c0));
    }
    a3.intoArray(out3, at);
    b3.intoArray(out3, at + LANES);
    c3.intoArray(out3, at + 2 * LANES);
    a2.intoArray(out2, at);
    b2.intoArray(out2, at + LANES);
    c2.intoArray(out2, at + 2 * LANES);
    a1.intoArray(out1, at);
    b1.intoArray(out1, at + LANES);
    c1.intoArray(out1, at + 2 * LANES);
    a0.intoArray(out0, at);
    b0.intoArray(out0, at + LANES);
    c0.intoArray(out0, at + 2 * LANES);
  }
}

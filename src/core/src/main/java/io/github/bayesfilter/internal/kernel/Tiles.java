package io.github.bayesfilter.internal.kernel;

import jdk.incubator.vector.DoubleVector;
import static io.github.bayesfilter.internal.kernel.VectorKernel.EXACT;
import static io.github.bayesfilter.internal.kernel.VectorKernel.LANES;
import static io.github.bayesfilter.internal.kernel.VectorKernel.SPECIES;

/** The product of many vectors with a panel, in tiles that stay in registers. */
final class Tiles {
  private Tiles() {}

  /**
   * Computes four columns of the product for two vectors' worth of inputs.
   *
   * @param start the index of the first of those columns in row 0 of the panel
   */
  static void multiply(double[] m, int start, int stride, double[][] in, double[][] out, int column, int at) {
    DoubleVector a0 = DoubleVector.zero(SPECIES);
DoubleVector a1 = a0;
DoubleVector a2 = a0;
DoubleVector a3 = a0;
DoubleVector b0 = a0;
DoubleVector b1 = a0;
DoubleVector b2 = a0;
DoubleVector b3 = a0;
    for (int i = 0; i < in.length; i++) {
      DoubleVector x = DoubleVector.fromArray(SPECIES, in[i], at);
      DoubleVector y = DoubleVector.fromArray(SPECIES, in[i], at + LANES);
DoubleVector t3 = DoubleVector.broadcast(SPECIES, m[start + i * stride + 3]);
a3 = x.fma(t3, EXACT.cast(a3));
b3 = y.fma(t3, EXACT.cast(b3));
DoubleVector t2 = DoubleVector.broadcast(SPECIES, m[start + i * stride + 2]);
a2 = x.fma(t2, EXACT.cast(a2));
b2 = y.fma(t2, EXACT.cast(b2));
DoubleVector t1 = DoubleVector.broadcast(SPECIES, m[start + i * stride + 1]);
a1 = x.fma(t1, EXACT.cast(a1));
b1 = y.fma(t1, EXACT.cast(b1));
DoubleVector t0 = DoubleVector.broadcast(SPECIES, m[start + i * stride]);
a0 = x.fma(t0, EXACT.cast(a0));
b0 = y.fma(t0, EXACT.cast(b0));
    }
    // Columns past the last state fall on it first, and are then overwritten.
    int last = out.length - 1;
a3.intoArray(out[Math.min(last, column + 3)], at);
b3.intoArray(out[Math.min(last, column + 3)], at + LANES);
a2.intoArray(out[Math.min(last, column + 2)], at);
b2.intoArray(out[Math.min(last, column + 2)], at + LANES);
a1.intoArray(out[Math.min(last, column + 1)], at);
b1.intoArray(out[Math.min(last, column + 1)], at + LANES);
a0.intoArray(out[column], at);
b0.intoArray(out[column], at + LANES);
}
}

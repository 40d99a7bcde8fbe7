package io.github.bayesfilter.internal.kernel;

import static io.github.bayesfilter.internal.kernel.VectorKernel.EXACT;
import static io.github.bayesfilter.internal.kernel.VectorKernel.LANES;
import static io.github.bayesfilter.internal.kernel.VectorKernel.SPECIES;

import jdk.incubator.vector.DoubleVector;

/** The product of many vectors with a panel, in tiles that stay in registers. */
final class Tiles {
  /** A third vector of inputs needs 19 registers, which only AVX-512 is sure to have. */
  private static final boolean THIRD = LANES > 4;

  /** The inputs that one tile takes. */
  private static final int WIDTH = (THIRD ? 3 : 2) * LANES;

  /** Where the inputs begin in the scratch array, after four columns of the panel. */
  private static final int INPUTS = 4 * Kernel.BATCH;

  /** A constant, which unlike a computed vector takes no register. */
  private static final DoubleVector UNUSED = DoubleVector.zero(SPECIES);

  private Tiles() {}

  /** Copies a range of inputs from each of some rows, so that a tile reads them in one stream. */
  static void pack(double[][] in, int from, int count, int first, int end, double[] scratch) {
    for (int i = 0; i < count; i++) {
      double[] row = in[from + i];
      for (int at = first; at < end; at += WIDTH) {
        // System.arraycopy takes several times as long for so few numbers.
        int to = INPUTS + (at - first) * Kernel.BATCH + i * WIDTH;
        if (THIRD) {
          DoubleVector.fromArray(SPECIES, row, at + 2 * LANES).intoArray(scratch, to + 2 * LANES);
        }
        DoubleVector.fromArray(SPECIES, row, at + LANES).intoArray(scratch, to + LANES);
        DoubleVector.fromArray(SPECIES, row, at).intoArray(scratch, to);
      }
    }
  }

  /**
   * Adds the share of {@code count} rows to four columns of the product, for the packed inputs.
   *
   * @param start the index of the first of those columns in the first of those rows
   */
  static void add(
      double[] m,
      int start,
      int stride,
      double[] scratch,
      int count,
      double[][] out,
      int column,
      int first,
      int end) {
    // At a constant stride, C2 checks the bounds once and not for each row.
    for (int i = 0; i < count; i++) {
      if (LANES == 4) {
        DoubleVector.fromArray(SPECIES, m, start + i * stride).intoArray(scratch, 4 * i);
      } else {
        for (int k = 0; k < 4; k++) {
          scratch[4 * i + k] = m[start + i * stride + k];
        }
      }
    }
    for (int at = first; at < end; at += WIDTH) {
      addTile(scratch, INPUTS + (at - first) * Kernel.BATCH, count, out, column, at);
    }
  }

  private static void addTile(
      double[] m, int inputs, int count, double[][] out, int column, int at) {
    // Columns past the last state fall on it first, and are then overwritten.
    double[] out0 = out[column];
    double[] out1 = out[Math.min(out.length - 1, column + 1)];
    double[] out2 = out[Math.min(out.length - 1, column + 2)];
    double[] out3 = out[Math.min(out.length - 1, column + 3)];
    DoubleVector a0 = DoubleVector.fromArray(SPECIES, out0, at);
    DoubleVector b0 = DoubleVector.fromArray(SPECIES, out0, at + LANES);
    DoubleVector c0 = THIRD ? DoubleVector.fromArray(SPECIES, out0, at + 2 * LANES) : UNUSED;
    DoubleVector a1 = DoubleVector.fromArray(SPECIES, out1, at);
    DoubleVector b1 = DoubleVector.fromArray(SPECIES, out1, at + LANES);
    DoubleVector c1 = THIRD ? DoubleVector.fromArray(SPECIES, out1, at + 2 * LANES) : UNUSED;
    DoubleVector a2 = DoubleVector.fromArray(SPECIES, out2, at);
    DoubleVector b2 = DoubleVector.fromArray(SPECIES, out2, at + LANES);
    DoubleVector c2 = THIRD ? DoubleVector.fromArray(SPECIES, out2, at + 2 * LANES) : UNUSED;
    DoubleVector a3 = DoubleVector.fromArray(SPECIES, out3, at);
    DoubleVector b3 = DoubleVector.fromArray(SPECIES, out3, at + LANES);
    DoubleVector c3 = THIRD ? DoubleVector.fromArray(SPECIES, out3, at + 2 * LANES) : UNUSED;
    for (int i = 0; i < count; i++) {
      DoubleVector y = DoubleVector.fromArray(SPECIES, m, inputs + i * WIDTH + LANES);
      DoubleVector x = DoubleVector.fromArray(SPECIES, m, inputs + i * WIDTH);
      DoubleVector t3 = DoubleVector.broadcast(SPECIES, m[4 * i + 3]);
      a3 = x.fma(t3, EXACT.cast(a3));
      b3 = y.fma(t3, EXACT.cast(b3));
      DoubleVector t2 = DoubleVector.broadcast(SPECIES, m[4 * i + 2]);
      a2 = x.fma(t2, EXACT.cast(a2));
      b2 = y.fma(t2, EXACT.cast(b2));
      DoubleVector t1 = DoubleVector.broadcast(SPECIES, m[4 * i + 1]);
      a1 = x.fma(t1, EXACT.cast(a1));
      b1 = y.fma(t1, EXACT.cast(b1));
      DoubleVector t0 = DoubleVector.broadcast(SPECIES, m[4 * i]);
      a0 = x.fma(t0, EXACT.cast(a0));
      b0 = y.fma(t0, EXACT.cast(b0));
      if (THIRD) {
        DoubleVector z = DoubleVector.fromArray(SPECIES, m, inputs + i * WIDTH + 2 * LANES);
        c3 = z.fma(t3, EXACT.cast(c3));
        c2 = z.fma(t2, EXACT.cast(c2));
        c1 = z.fma(t1, EXACT.cast(c1));
        c0 = z.fma(t0, EXACT.cast(c0));
      }
    }
    if (THIRD) {
      EXACT.cast(c3).intoArray(out3, at + 2 * LANES);
      EXACT.cast(c2).intoArray(out2, at + 2 * LANES);
      EXACT.cast(c1).intoArray(out1, at + 2 * LANES);
      EXACT.cast(c0).intoArray(out0, at + 2 * LANES);
    }
    EXACT.cast(a3).intoArray(out3, at);
    EXACT.cast(b3).intoArray(out3, at + LANES);
    EXACT.cast(a2).intoArray(out2, at);
    EXACT.cast(b2).intoArray(out2, at + LANES);
    EXACT.cast(a1).intoArray(out1, at);
    EXACT.cast(b1).intoArray(out1, at + LANES);
    EXACT.cast(a0).intoArray(out0, at);
    EXACT.cast(b0).intoArray(out0, at + LANES);
  }
}

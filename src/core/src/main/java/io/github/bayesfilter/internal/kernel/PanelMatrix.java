package io.github.bayesfilter.internal.kernel;

import static io.github.bayesfilter.internal.kernel.VectorKernel.EXACT;
import static io.github.bayesfilter.internal.kernel.VectorKernel.LANES;
import static io.github.bayesfilter.internal.kernel.VectorKernel.SPECIES;
import static io.github.bayesfilter.internal.kernel.VectorKernel.SWAP_1;
import static io.github.bayesfilter.internal.kernel.VectorKernel.SWAP_2;
import static io.github.bayesfilter.internal.kernel.VectorKernel.SWAP_4;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import org.jspecify.annotations.Nullable;

/**
 * The vector layout: panels of columns, each stored row after row and summed in registers. Panels
 * are four vectors wide, and then two and one for what is left. Two panels, or the halves of one,
 * are read side by side, which the caches serve faster than one stream.
 */
final class PanelMatrix extends Matrix {
  private static final int WIDTH = 4 * LANES;

  /** Where a cache line begins in an array so large that it starts a region of the heap. */
  private static final int ORIGIN = 6;

  private final int rows;
  private final int columns;
  private final double[] entries;

  PanelMatrix(double[][] source) {
    super(source);
    rows = (size + 1) & ~1;
    columns = (size + LANES - 1) / LANES * LANES;
    entries = new double[ORIGIN + rows * columns];
    // A few rows at a time, so that both the reads and the writes stream.
    for (int top = 0; top < size; top += 8) {
      for (int first = 0; first < columns; first += widthAt(first)) {
        for (int row = top; row < Math.min(size, top + 8); row++) {
          System.arraycopy(source[row], first, entries, indexOf(row, first), widthAt(first));
        }
      }
    }
  }

  private int widthAt(int column) {
    return column < (columns & -WIDTH)
        ? WIDTH
        : column < (columns & -2 * LANES) ? 2 * LANES : LANES;
  }

  private int indexOf(int row, int column) {
    int width = widthAt(column);
    return ORIGIN + (column & -width) * rows + row * width + (column & (width - 1));
  }

  @Override
  public double get(int row, int column) {
    return entries[indexOf(row, column)];
  }

  @Override
  public int column(int column, int[] states, double[] values) {
    return list(column, entries, indexOf(0, column), widthAt(column), states, values);
  }

  @Override
  public int pieces() {
    return Math.ceilDiv(columns, 2 * WIDTH);
  }

  @Override
  public void multiply(double[] in, double[] out, int piece) {
    int first = piece * 2 * WIDTH;
    if (columns - first >= 2 * WIDTH) {
      eightVectors(in, out, first, null);
      return;
    }
    if ((columns & WIDTH) != 0) {
      fourVectors(in, out, first, null);
      first += WIDTH;
    }
    if ((columns & 2 * LANES) != 0) {
      twoVectors(in, out, first, null);
    }
    if ((columns & LANES) != 0) {
      oneVector(in, out, columns - LANES);
    }
  }

  /** A lone piece is weighed while it is still in registers. */
  @Override
  public double step(double[] belief, double[] likelihood, double[] predicted) {
    if (columns == 2 * LANES) {
      return twoVectors(belief, predicted, 0, likelihood);
    }
    if (columns == WIDTH) {
      return fourVectors(belief, predicted, 0, likelihood);
    }
    return columns == 2 * WIDTH
        ? eightVectors(belief, predicted, 0, likelihood)
        : super.step(belief, likelihood, predicted);
  }

  @Override
  public boolean multiplyMany(double[][] in, double[][] out, int count, double[] scratch) {
    if (LANES < 4) {
      return false;
    }
    for (double[] row : out) {
      Arrays.fill(row, 0);
    }
    for (int from = 0; from < size; from += Kernel.BATCH) {
      int terms = Math.min(Kernel.BATCH, size - from);
      for (int first = 0; first < count; first += Kernel.SPAN) {
        int end = Math.min(count, first + Kernel.SPAN);
        Tiles.pack(in, from, terms, first, end, scratch);
        for (int column = 0; column < size; column += 4) {
          Tiles.add(
              entries,
              indexOf(from, column),
              widthAt(column),
              scratch,
              terms,
              out,
              column,
              first,
              end);
        }
      }
    }
    return true;
  }

  /** Two adjacent panels, which share each input. */
  private double eightVectors(
      double[] in, double[] out, int first, double @Nullable [] likelihood) {
    double[] m = entries;
    int left = ORIGIN + first * rows;
    int right = left + rows * WIDTH;
    DoubleVector a0 = DoubleVector.zero(SPECIES);
    DoubleVector a1 = a0;
    DoubleVector a2 = a0;
    DoubleVector a3 = a0;
    DoubleVector a4 = a0;
    DoubleVector a5 = a0;
    DoubleVector a6 = a0;
    DoubleVector a7 = a0;
    for (int i = 0; i < size; i++) {
      DoubleVector x = DoubleVector.broadcast(SPECIES, in[i]);
      a7 = DoubleVector.fromArray(SPECIES, m, right + i * WIDTH + 3 * LANES).fma(x, EXACT.cast(a7));
      a6 = DoubleVector.fromArray(SPECIES, m, right + i * WIDTH + 2 * LANES).fma(x, EXACT.cast(a6));
      a5 = DoubleVector.fromArray(SPECIES, m, right + i * WIDTH + LANES).fma(x, EXACT.cast(a5));
      a4 = DoubleVector.fromArray(SPECIES, m, right + i * WIDTH).fma(x, EXACT.cast(a4));
      a3 = DoubleVector.fromArray(SPECIES, m, left + i * WIDTH + 3 * LANES).fma(x, EXACT.cast(a3));
      a2 = DoubleVector.fromArray(SPECIES, m, left + i * WIDTH + 2 * LANES).fma(x, EXACT.cast(a2));
      a1 = DoubleVector.fromArray(SPECIES, m, left + i * WIDTH + LANES).fma(x, EXACT.cast(a1));
      a0 = DoubleVector.fromArray(SPECIES, m, left + i * WIDTH).fma(x, EXACT.cast(a0));
    }
    EXACT.cast(a7).intoArray(out, first + 7 * LANES);
    EXACT.cast(a6).intoArray(out, first + 6 * LANES);
    EXACT.cast(a5).intoArray(out, first + 5 * LANES);
    EXACT.cast(a4).intoArray(out, first + 4 * LANES);
    EXACT.cast(a3).intoArray(out, first + 3 * LANES);
    EXACT.cast(a2).intoArray(out, first + 2 * LANES);
    EXACT.cast(a1).intoArray(out, first + LANES);
    EXACT.cast(a0).intoArray(out, first);
    if (likelihood == null) {
      return 0;
    }
    a7 = EXACT.cast(a7).mul(DoubleVector.fromArray(SPECIES, likelihood, 7 * LANES));
    a6 = EXACT.cast(a6).mul(DoubleVector.fromArray(SPECIES, likelihood, 6 * LANES));
    a5 = EXACT.cast(a5).mul(DoubleVector.fromArray(SPECIES, likelihood, 5 * LANES));
    a4 = EXACT.cast(a4).mul(DoubleVector.fromArray(SPECIES, likelihood, 4 * LANES));
    a3 = EXACT.cast(a3).mul(DoubleVector.fromArray(SPECIES, likelihood, 3 * LANES));
    a2 = EXACT.cast(a2).mul(DoubleVector.fromArray(SPECIES, likelihood, 2 * LANES));
    a1 = EXACT.cast(a1).mul(DoubleVector.fromArray(SPECIES, likelihood, LANES));
    a0 = EXACT.cast(a0).mul(DoubleVector.fromArray(SPECIES, likelihood, 0));
    a7.intoArray(in, 7 * LANES);
    a6.intoArray(in, 6 * LANES);
    a5.intoArray(in, 5 * LANES);
    a4.intoArray(in, 4 * LANES);
    a3.intoArray(in, 3 * LANES);
    a2.intoArray(in, 2 * LANES);
    a1.intoArray(in, LANES);
    a0.intoArray(in, 0);
    DoubleVector sum = a0.add(a1).add(a2.add(a3)).add(a4.add(a5).add(a6.add(a7)));
    sum = LANES > 4 ? sum.add(sum.rearrange(SWAP_4)) : sum;
    sum = LANES > 2 ? sum.add(sum.rearrange(SWAP_2)) : sum;
    return sum.add(sum.rearrange(SWAP_1)).lane(0);
  }

  /** A last panel that has no partner; its two halves share their sums. */
  private double fourVectors(double[] in, double[] out, int first, double @Nullable [] likelihood) {
    double[] m = entries;
    int half = rows >> 1;
    int upper = ORIGIN + first * rows;
    int lower = upper + half * WIDTH;
    DoubleVector a0 = DoubleVector.zero(SPECIES);
    DoubleVector a1 = a0;
    DoubleVector a2 = a0;
    DoubleVector a3 = a0;
    for (int i = 0; i < half; i++) {
      DoubleVector x = DoubleVector.broadcast(SPECIES, in[i]);
      DoubleVector y = DoubleVector.broadcast(SPECIES, in[half + i]);
      DoubleVector u0 = DoubleVector.fromArray(SPECIES, m, upper + i * WIDTH).mul(x);
      a0 = a0.add(DoubleVector.fromArray(SPECIES, m, lower + i * WIDTH).fma(y, u0));
      DoubleVector u1 = DoubleVector.fromArray(SPECIES, m, upper + i * WIDTH + LANES).mul(x);
      a1 = a1.add(DoubleVector.fromArray(SPECIES, m, lower + i * WIDTH + LANES).fma(y, u1));
      DoubleVector u2 = DoubleVector.fromArray(SPECIES, m, upper + i * WIDTH + 2 * LANES).mul(x);
      a2 = a2.add(DoubleVector.fromArray(SPECIES, m, lower + i * WIDTH + 2 * LANES).fma(y, u2));
      DoubleVector u3 = DoubleVector.fromArray(SPECIES, m, upper + i * WIDTH + 3 * LANES).mul(x);
      a3 = a3.add(DoubleVector.fromArray(SPECIES, m, lower + i * WIDTH + 3 * LANES).fma(y, u3));
    }
    EXACT.cast(a3).intoArray(out, first + 3 * LANES);
    EXACT.cast(a2).intoArray(out, first + 2 * LANES);
    EXACT.cast(a1).intoArray(out, first + LANES);
    EXACT.cast(a0).intoArray(out, first);
    if (likelihood == null) {
      return 0;
    }
    a3 = EXACT.cast(a3).mul(DoubleVector.fromArray(SPECIES, likelihood, 3 * LANES));
    a2 = EXACT.cast(a2).mul(DoubleVector.fromArray(SPECIES, likelihood, 2 * LANES));
    a1 = EXACT.cast(a1).mul(DoubleVector.fromArray(SPECIES, likelihood, LANES));
    a0 = EXACT.cast(a0).mul(DoubleVector.fromArray(SPECIES, likelihood, 0));
    a3.intoArray(in, 3 * LANES);
    a2.intoArray(in, 2 * LANES);
    a1.intoArray(in, LANES);
    a0.intoArray(in, 0);
    DoubleVector sum = a0.add(a1).add(a2.add(a3));
    sum = LANES > 4 ? sum.add(sum.rearrange(SWAP_4)) : sum;
    sum = LANES > 2 ? sum.add(sum.rearrange(SWAP_2)) : sum;
    return sum.add(sum.rearrange(SWAP_1)).lane(0);
  }

  private double twoVectors(double[] in, double[] out, int first, double @Nullable [] likelihood) {
    double[] m = entries;
    int half = rows >> 1;
    int upper = ORIGIN + first * rows;
    int lower = upper + half * 2 * LANES;
    DoubleVector a0 = DoubleVector.zero(SPECIES);
    DoubleVector a1 = a0;
    DoubleVector b0 = a0;
    DoubleVector b1 = a0;
    for (int i = 0; i < half; i++) {
      DoubleVector x = DoubleVector.broadcast(SPECIES, in[i]);
      a0 = DoubleVector.fromArray(SPECIES, m, upper + i * 2 * LANES).fma(x, EXACT.cast(a0));
      a1 = DoubleVector.fromArray(SPECIES, m, upper + i * 2 * LANES + LANES).fma(x, EXACT.cast(a1));
      DoubleVector y = DoubleVector.broadcast(SPECIES, in[half + i]);
      b0 = DoubleVector.fromArray(SPECIES, m, lower + i * 2 * LANES).fma(y, EXACT.cast(b0));
      b1 = DoubleVector.fromArray(SPECIES, m, lower + i * 2 * LANES + LANES).fma(y, EXACT.cast(b1));
    }
    a1 = a1.add(EXACT.cast(b1));
    a0 = a0.add(EXACT.cast(b0));
    a1.intoArray(out, first + LANES);
    a0.intoArray(out, first);
    if (likelihood == null) {
      return 0;
    }
    a1 = a1.mul(DoubleVector.fromArray(SPECIES, likelihood, LANES));
    a0 = a0.mul(DoubleVector.fromArray(SPECIES, likelihood, 0));
    a1.intoArray(in, LANES);
    a0.intoArray(in, 0);
    DoubleVector sum = a0.add(a1);
    sum = LANES > 4 ? sum.add(sum.rearrange(SWAP_4)) : sum;
    sum = LANES > 2 ? sum.add(sum.rearrange(SWAP_2)) : sum;
    return sum.add(sum.rearrange(SWAP_1)).lane(0);
  }

  private void oneVector(double[] in, double[] out, int first) {
    double[] m = entries;
    int half = rows >> 1;
    int upper = ORIGIN + first * rows;
    int lower = upper + half * LANES;
    DoubleVector a = DoubleVector.zero(SPECIES);
    DoubleVector b = a;
    for (int i = 0; i < half; i++) {
      DoubleVector x = DoubleVector.broadcast(SPECIES, in[i]);
      a = DoubleVector.fromArray(SPECIES, m, upper + i * LANES).fma(x, EXACT.cast(a));
      DoubleVector y = DoubleVector.broadcast(SPECIES, in[half + i]);
      b = DoubleVector.fromArray(SPECIES, m, lower + i * LANES).fma(y, EXACT.cast(b));
    }
    a.add(EXACT.cast(b)).intoArray(out, first);
  }
}

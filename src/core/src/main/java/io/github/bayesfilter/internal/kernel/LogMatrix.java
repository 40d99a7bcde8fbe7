package io.github.bayesfilter.internal.kernel;

import java.util.Arrays;

/**
 * The logarithms of a dense matrix, for the max-product.
 *
 * <p>Every logarithm and every sum here has its sign bit set. Among such doubles the largest has
 * the least bits, and the minimum of integers needs neither a branch nor care for NaN.
 */
public class LogMatrix {
  /** Up to this size scalar code beats a loop that C2 vectorises. */
  private static final int SCALAR = 12;

  final int size;
  private final double[] columns;
  private final double[][] rows;
  private final double[][] panels;

  LogMatrix(Matrix matrix, boolean byRows) {
    size = matrix.size;
    columns = new double[size * size];
    Arrays.setAll(
        columns, k -> Math.min(-Double.MIN_NORMAL, Math.log(matrix.get(k % size, k / size))));
    rows = new double[byRows && size > SCALAR ? size : 0][size];
    for (int from = 0; from < rows.length; from++) {
      for (int to = 0; to < size; to++) {
        rows[from][to] = get(from, to);
      }
    }
    panels = new double[byRows && size <= SCALAR ? (size + 3) / 4 : 0][];
    Arrays.setAll(panels, p -> panel(4 * p, 4));
  }

  private double get(int from, int to) {
    return to < size ? columns[to * size + from] : Double.NEGATIVE_INFINITY;
  }

  /** Returns some adjacent columns, row after row. */
  final double[] panel(int first, int width) {
    double[] panel = new double[size * width];
    Arrays.setAll(panel, k -> get(k / width, first + k % width));
    return panel;
  }

  /** Sets {@code out[to]} to the largest {@code in[from] + ln M[from][to]}, for inputs up to 0. */
  public void maximise(double[] in, double[] out) {
    double[] m = columns;
    if (size == 2) {
      out[1] = Math.max(in[1] + m[3], in[0] + m[2]);
      out[0] = Math.max(in[1] + m[1], in[0] + m[0]);
    } else if (rows.length == 0) {
      for (int p = 0; p < panels.length; p++) {
        fourColumns(panels[p], in, out, 4 * p);
      }
    } else {
      Arrays.fill(out, 0, size, Double.NEGATIVE_INFINITY);
      for (int from = 0; from < size; from += 4) {
        int b = Math.min(size - 1, from + 1);
        int c = Math.min(size - 1, from + 2);
        int d = Math.min(size - 1, from + 3);
        raise(in[from], rows[from], in[b], rows[b], in[c], rows[c], in[d], rows[d], out);
      }
    }
  }

  private void fourColumns(double[] m, double[] in, double[] out, int first) {
    long a = -1;
    long b = -1;
    long c = -1;
    long d = -1;
    for (int from = 0; from < size; from++) {
      double x = in[from];
      d = Math.min(d, bits(x + m[4 * from + 3]));
      c = Math.min(c, bits(x + m[4 * from + 2]));
      b = Math.min(b, bits(x + m[4 * from + 1]));
      a = Math.min(a, bits(x + m[4 * from]));
    }
    out[first + 3] = Double.longBitsToDouble(d);
    out[first + 2] = Double.longBitsToDouble(c);
    out[first + 1] = Double.longBitsToDouble(b);
    out[first] = Double.longBitsToDouble(a);
  }

  private static void raise(
      double a,
      double[] ra,
      double b,
      double[] rb,
      double c,
      double[] rc,
      double d,
      double[] rd,
      double[] out) {
    for (int to = 0; to < ra.length; to++) {
      out[to] =
          Math.max(
              out[to],
              Math.max(Math.max(a + ra[to], b + rb[to]), Math.max(c + rc[to], d + rd[to])));
    }
  }

  /** Returns the first state that attains the maximum, for inputs that start at an index. */
  public final int bestPredecessor(int to, double[] in, int at) {
    if (size == 2) {
      // Both answers, so that the sums need not wait for the state.
      long toSecond = (bits(in[at + 1] + columns[3]) - bits(in[at] + columns[2])) >>> 63;
      long toFirst = (bits(in[at + 1] + columns[1]) - bits(in[at] + columns[0])) >>> 63;
      return (int) (2 * toSecond + toFirst) >> to & 1;
    }
    long best = -1;
    long state = 0;
    for (int from = 0; from < size; from++) {
      long gain = bits(in[at + from] + columns[to * size + from]) - best;
      best += gain & (gain >> 63);
      state += (from - state) & (gain >> 63);
    }
    return (int) state;
  }

  /** Returns a best predecessor, given a {@code score} that no term plus {@code log} exceeds. */
  public final int firstReaching(int to, double[] in, int at, double log, double score) {
    // Among a few states, a mispredicted exit would cost more than the whole search.
    for (int from = 0; from < size && size > 4; from++) {
      if (in[at + from] + columns[to * size + from] + log >= score) {
        return from;
      }
    }
    return bestPredecessor(to, in, at);
  }

  private static long bits(double value) {
    return Double.doubleToRawLongBits(value);
  }
}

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
  }

  final double get(int from, int to) {
    return columns[to * size + from];
  }

  /** Sets {@code out[to]} to the largest {@code in[from] + ln M[from][to]}, for inputs up to 0. */
  public void maximise(double[] in, double[] out) {
    double[] m = columns;
    if (size == 2) {
      out[1] = Double.longBitsToDouble(least(bits(in[1] + m[3]), bits(in[0] + m[2])));
      out[0] = Double.longBitsToDouble(least(bits(in[1] + m[1]), bits(in[0] + m[0])));
    } else if (rows.length == 0) {
      for (int to = 0; to < size; to++) {
        long best = -1;
        for (int from = 0; from < size; from++) {
          best = least(best, bits(in[from] + m[to * size + from]));
        }
        out[to] = Double.longBitsToDouble(best);
      }
    } else {
      Arrays.fill(out, 0, size, Double.NEGATIVE_INFINITY);
      for (int from = 0; from < size; from += 2) {
        int next = Math.min(size - 1, from + 1);
        raise(in[from], rows[from], in[next], rows[next], out);
      }
    }
  }

  private static void raise(double x, double[] row, double y, double[] other, double[] out) {
    for (int to = 0; to < row.length; to++) {
      out[to] = Math.max(out[to], Math.max(x + row[to], y + other[to]));
    }
  }

  /** Returns the first state that attains the maximum, for inputs that start at an index. */
  public final int bestPredecessor(int to, double[] in, int at) {
    if (size == 2) {
      return (int)
          ((bits(in[at + 1] + columns[2 * to + 1]) - bits(in[at] + columns[2 * to])) >>> 63);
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

  private static long bits(double value) {
    return Double.doubleToRawLongBits(value);
  }

  private static long least(long a, long b) {
    return b + ((a - b) & ((a - b) >> 63));
  }
}

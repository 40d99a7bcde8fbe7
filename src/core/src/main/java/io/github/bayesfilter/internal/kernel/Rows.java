package io.github.bayesfilter.internal.kernel;

/**
 * Loops that C2 vectorises by itself, and so serve both paths. It does that only if all arrays
 * share one index and the body is small.
 */
public final class Rows {
  private Rows() {}

  /** Sets {@code out += x row}. */
  public static void addOne(double x, double[] row, double[] out) {
    for (int j = 0; j < out.length; j++) {
      out[j] += x * row[j];
    }
  }

  /** Adds a number to each of the first {@code count} entries. */
  public static void addConstant(double x, double[] out, int count) {
    for (int j = 0; j < count; j++) {
      out[j] += x;
    }
  }

  /** Sets {@code out = x row + y out}. */
  public static void blend(double x, double[] row, double y, double[] out) {
    for (int j = 0; j < out.length; j++) {
      out[j] = x * row[j] + y * out[j];
    }
  }

  /** Adds four rows, each times a factor, to a range of the output. */
  public static void addFour(
      double x0,
      double[] r0,
      double x1,
      double[] r1,
      double x2,
      double[] r2,
      double x3,
      double[] r3,
      double[] out,
      int from,
      int to) {
    for (int j = from; j < to; j++) {
      out[j] += (x0 * r0[j] + x1 * r1[j]) + (x2 * r2[j] + x3 * r3[j]);
    }
  }

  /** Sets the start of the output to the sum of two rows, each times a factor. */
  public static void setTwo(
      double x0, double[] r0, double x1, double[] r1, double[] out, int count) {
    for (int j = 0; j < count; j++) {
      out[j] = x0 * r0[j] + x1 * r1[j];
    }
  }
}

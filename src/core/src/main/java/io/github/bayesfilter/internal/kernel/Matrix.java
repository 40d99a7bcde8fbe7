package io.github.bayesfilter.internal.kernel;

import java.util.Arrays;

/** An immutable dense square matrix, laid out for multiplying a row vector by it. */
public abstract class Matrix {
  final int size;

  // The first and the last row in which each column is above zero; crossed if there is none.
  private final int[] firstRows;
  private final int[] lastRows;

  Matrix(double[][] rows) {
    size = rows.length;
    firstRows = firstAboveZero(rows, 0, 1);
    lastRows = firstAboveZero(rows, size - 1, -1);
  }

  /** Goes through the rows until each column has had an entry above zero, or to their end. */
  private static int[] firstAboveZero(double[][] rows, int start, int step) {
    int[] found = new int[rows.length];
    int[] open = new int[rows.length];
    Arrays.setAll(open, column -> column);
    int count = open.length;
    for (int row = start; row >= 0 && row < rows.length && count > 0; row += step) {
      int left = 0;
      for (int k = 0; k < count; k++) {
        int column = open[k];
        found[column] = row;
        if (rows[row][column] == 0) {
          open[left++] = column;
        }
      }
      count = left;
    }
    return found;
  }

  /** Lays out padded rows in the fastest way for their size. It may keep them. */
  public static Matrix of(double[][] rows) {
    return switch (rows.length) {
      case 2 -> new SmallMatrices.Two(rows);
      case 3 -> new SmallMatrices.Three(rows);
      default -> Kernel.ACTIVE.pack(rows);
    };
  }

  /** Returns one entry. */
  public abstract double get(int row, int column);

  /** Lists the rows and values of a column's entries above zero, and returns their number. */
  public int column(int column, int[] states, double[] values) {
    int count = 0;
    for (int row = firstRows[column]; row <= lastRows[column]; row++) {
      states[count] = row;
      values[count] = get(row, column);
      count += values[count] > 0 ? 1 : 0;
    }
    return count;
  }

  /** Does the work of {@link #column} for one whose entries are evenly spaced in an array. */
  final int list(
      int column, double[] entries, int start, int stride, int[] states, double[] values) {
    int count = 0;
    for (int row = firstRows[column]; row <= lastRows[column]; row++) {
      int at = start + row * stride;
      if (entries[at] > 0) {
        states[count] = row;
        values[count++] = entries[at];
      }
    }
    return count;
  }

  /** Returns the number of independent pieces of a multiplication. */
  public int pieces() {
    return 1;
  }

  /** Computes the columns of one piece of {@code out = in M}. */
  public abstract void multiply(double[] in, double[] out, int piece);

  /**
   * Computes all pieces in one pass, if that is faster for one thread, and returns whether it did.
   */
  public boolean multiplyWhole(double[] in, double[] out) {
    return false;
  }

  /**
   * Multiplies {@code count} vectors at once, if this layout has a way of its own, and returns
   * whether it did. Row i of {@code in} holds entry i of every vector, and is padded to 24.
   */
  public boolean multiplyMany(double[][] in, double[][] out, int count, double[] scratch) {
    return false;
  }

  /**
   * Sets {@code predicted = belief M} and then {@code belief = predicted * likelihood}, and returns
   * the sum of the new belief.
   */
  public double step(double[] belief, double[] likelihood, double[] predicted) {
    for (int piece = 0; piece < pieces(); piece++) {
      multiply(belief, predicted, piece);
    }
    return Kernel.ACTIVE.product(predicted, likelihood, belief);
  }
}

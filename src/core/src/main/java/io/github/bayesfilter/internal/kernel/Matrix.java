package io.github.bayesfilter.internal.kernel;

/** An immutable dense square matrix, laid out for multiplying a row vector by it. */
public abstract class Matrix {
  final int size;

  // Where each column's entries above zero begin and end.
  private final int[] firstRows;
  private final int[] endRows;

  Matrix(double[][] rows) {
    size = rows.length;
    firstRows = new int[size];
    endRows = new int[size];
    for (int row = 0; row < size; row++) {
      for (int column = 0; column < size; column++) {
        if (rows[row][column] > 0) {
          firstRows[column] = endRows[column] == 0 ? row : firstRows[column];
          endRows[column] = row + 1;
        }
      }
    }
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
    for (int row = firstRows[column]; row < endRows[column]; row++) {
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
    for (int row = firstRows[column]; row < endRows[column]; row++) {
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
   * Multiplies {@code count} vectors at once, if this layout has a way of its own, and returns
   * whether it did. Row i of {@code in} holds entry i of every vector, and is padded to 24.
   *
   * @param tile room for {@link Kernel#TILE} numbers
   */
  public boolean multiplyMany(double[][] in, double[][] out, int count, double[] tile) {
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

package io.github.bayesfilter.internal.kernel;

/** An immutable dense square matrix, laid out for multiplying a row vector by it. */
public abstract class Matrix {
  Matrix() {}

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

  /** Returns the number of independent pieces of a multiplication. */
  public int pieces() {
    return 1;
  }

  /** Computes the columns of one piece of {@code out = in M}. */
  public abstract void multiply(double[] in, double[] out, int piece);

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

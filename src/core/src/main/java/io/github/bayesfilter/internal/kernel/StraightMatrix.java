package io.github.bayesfilter.internal.kernel;

import org.jspecify.annotations.Nullable;

/** A matrix so small that a whole step stays in registers. It is stored row after row. */
abstract class StraightMatrix extends Matrix {
  final double[] entries;
  private final int width;

  StraightMatrix(double[][] rows, int width) {
    super(rows);
    this.width = width;
    entries = new double[width * width];
    for (int row = 0; row < size; row++) {
      System.arraycopy(rows[row], 0, entries, row * width, size);
    }
  }

  /** Does a {@link #step}, or only its multiplication if there is no likelihood. */
  abstract double run(double[] in, double[] predicted, double @Nullable [] likelihood);

  @Override
  public final double get(int row, int column) {
    return entries[row * width + column];
  }

  @Override
  public final int column(int column, int[] states, double[] values) {
    return list(column, entries, column, width, states, values);
  }

  @Override
  public final void multiply(double[] in, double[] out, int piece) {
    run(in, out, null);
  }

  @Override
  public final double step(double[] belief, double[] likelihood, double[] predicted) {
    return run(belief, predicted, likelihood);
  }
}

package io.github.bayesfilter.internal.matrix;

import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.internal.kernel.Kernel;
import java.util.Arrays;

/** Collects checked rows in order, and stores them in the form that multiplies fastest. */
public final class TransitionBuilder {
  /** Up to this size a dense product costs less than the overhead of a sparse one. */
  private static final int ALWAYS_DENSE = 32;

  /** A sparse entry costs about as much as this many dense ones. */
  private static final int SPARSE_COST = 10;

  private final int size;
  private final long sparseBudget;
  private final SparseRows sparse;
  private double[][] dense = {};
  private int rows;
  private double least = 1;
  private double leastPositive = 1;

  private TransitionBuilder(int size, long sparseBudget) {
    this.size = size;
    this.sparseBudget = sparseBudget;
    sparse = new SparseRows(size, size);
  }

  /** Returns a builder for a table that will be used many times. */
  public static TransitionBuilder forTable(int size) {
    return new TransitionBuilder(size, size <= ALWAYS_DENSE ? 0 : (long) size * size / SPARSE_COST);
  }

  /** Returns a builder for matrices used once each. It reuses its storage after {@link #clear}. */
  public static TransitionBuilder forOneStep(int size) {
    return new TransitionBuilder(size, Long.MAX_VALUE);
  }

  /** Starts again, which invalidates the transition built before. */
  public void clear() {
    sparse.clear();
    rows = 0;
    least = 1;
    leastPositive = 1;
  }

  /** Adds the next row, which has an entry for each state and sums to 1. */
  public void addRow(double[] row) {
    for (int to = 0; to < size; to++) {
      double p = row[to];
      least = p < least ? p : least;
      leastPositive = p < leastPositive && p > 0 ? p : leastPositive;
    }
    if (dense.length > 0) {
      dense[rows++] = Arrays.copyOf(row, Kernel.padded(size));
      return;
    }
    for (int to = 0; to < size; to++) {
      if (row[to] > 0) {
        sparse.add(to, row[to]);
      }
    }
    sparse.endRow();
    rows++;
    if (sparse.count() > sparseBudget) {
      turnDense();
    }
  }

  private void turnDense() {
    DenseTransition.requireRoom(size);
    dense = new double[size][];
    for (int from = 0; from < rows; from++) {
      dense[from] = new double[Kernel.padded(size)];
      for (int k = sparse.starts[from]; k < sparse.starts[from + 1]; k++) {
        dense[from][sparse.columns[k]] = sparse.values[k];
      }
    }
  }

  /** Returns the transition, once every row is added. */
  public Transition build() {
    return dense.length > 0
        ? new DenseTransition(dense, least, leastPositive)
        : new SparseTransition(sparse, least, leastPositive);
  }
}

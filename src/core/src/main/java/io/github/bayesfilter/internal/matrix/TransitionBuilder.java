package io.github.bayesfilter.internal.matrix;

import io.github.bayesfilter.engine.Restart;
import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.internal.kernel.Kernel;
import java.util.Arrays;

/**
 * Collects checked rows in order, and stores them in the form that multiplies fastest: dense,
 * sparse, or sparse above a floor that each row's other entries share.
 */
public final class TransitionBuilder {
  /** Up to this size a dense product costs less than the overhead of a sparse one. */
  private static final int ALWAYS_DENSE = 32;

  /** A sparse entry costs about as much as this many dense ones. */
  private static final int SPARSE_COST = 8;

  private final int size;
  private final boolean table;
  private final SparseRows sparse;
  private double[] floors = {};
  private double[][] dense = {};
  private int rows;

  private TransitionBuilder(int size, boolean table) {
    this.size = size;
    this.table = table;
    sparse = new SparseRows(size, size);
    if (table && size <= ALWAYS_DENSE) {
      dense = new double[size][];
    }
  }

  /** Returns a builder for a table that will be used many times. */
  public static TransitionBuilder forTable(int size) {
    return new TransitionBuilder(size, true);
  }

  /** Returns a builder for matrices used once each. It reuses its storage after {@link #clear}. */
  public static TransitionBuilder forOneStep(int size) {
    return new TransitionBuilder(size, false);
  }

  /** Returns the table of rows that each sum to 1. */
  public static Transition of(double[][] rows) {
    TransitionBuilder builder = forTable(rows.length);
    Arrays.stream(rows).forEach(builder::addRow);
    return builder.build();
  }

  /** Starts again, which invalidates the transition built before. */
  public void clear() {
    sparse.clear();
    rows = 0;
  }

  /** Adds the next row, which has an entry for each state and sums to 1. */
  public void addRow(double[] row) {
    if (dense.length > 0) {
      dense[rows++] = Arrays.copyOf(row, Kernel.padded(size));
      return;
    }
    double floor = table ? row[0] : 0;
    for (int to = 1; to < size && floor > 0; to++) {
      floor = row[to] < floor ? row[to] : floor;
    }
    setFloor(floor);
    sparse.addAbove(row, floor);
    endSparseRow();
  }

  /** Adds the next row by its entries above a floor. Their states ascend, and the row sums to 1. */
  public void addRow(int[] states, double[] probabilities, int count, double floor) {
    if (dense.length > 0) {
      dense[rows] = new double[Kernel.padded(size)];
      Arrays.fill(dense[rows], 0, size, floor);
      for (int k = 0; k < count; k++) {
        dense[rows][states[k]] += probabilities[k];
      }
      rows++;
      return;
    }
    setFloor(floor);
    for (int k = 0; k < count; k++) {
      if (probabilities[k] > 0) {
        sparse.add(states[k], probabilities[k]);
      }
    }
    endSparseRow();
  }

  private void setFloor(double floor) {
    if (floor > 0) {
      floors = floors.length == 0 ? new double[size] : floors;
      floors[rows] = floor;
    }
  }

  private void endSparseRow() {
    sparse.endRow();
    rows++;
    if (table && sparse.count() > (long) size * size / SPARSE_COST) {
      DenseTransition.requireRoom(size);
      dense = new double[size][];
      for (int from = 0; from < rows; from++) {
        dense[from] = new double[Kernel.padded(size)];
        Arrays.fill(dense[from], 0, size, floors.length == 0 ? 0 : floors[from]);
        for (int k = sparse.starts[from]; k < sparse.starts[from + 1]; k++) {
          dense[from][sparse.columns[k]] += sparse.values[k];
        }
      }
    }
  }

  /** Returns the transition, once every row is added. */
  public Transition build() {
    if (dense.length > 0) {
      return new DenseTransition(dense);
    }
    double leastPositive = 1;
    for (int k = 0; k < sparse.count(); k++) {
      if (sparse.values[k] < leastPositive) {
        leastPositive = sparse.values[k];
      }
    }
    double least = sparse.count() == (long) size * size ? leastPositive : 0;
    Transition entries = new SparseTransition(sparse, table, least, leastPositive);
    if (floors.length == 0) {
      return entries;
    }
    Weights leaving = new Weights(size).set(floors);
    Arrays.fill(floors, 1);
    return new Restart(entries, new Restart.Chances(leaving, new Weights(size).set(floors)));
  }
}

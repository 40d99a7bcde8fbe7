package io.github.bayesfilter.internal.matrix;

import io.github.bayesfilter.internal.Limits;
import java.util.Arrays;

/** A square matrix in compressed rows, filled row by row, with columns in ascending order. */
final class SparseRows {
  final int size;
  final int[] starts;
  int[] columns;
  double[] values;
  private int rows;
  private int count;

  SparseRows(int size, int capacity) {
    Limits.requireMemory(4L * size + 12L * capacity, "a transition table");
    this.size = size;
    starts = new int[size + 1];
    columns = new int[capacity];
    values = new double[capacity];
  }

  int count() {
    return count;
  }

  void clear() {
    rows = 0;
    count = 0;
  }

  void add(int column, double value) {
    if (count == columns.length) {
      grow();
    }
    columns[count] = column;
    values[count++] = value;
  }

  /** Adds what each entry of a whole row has above a floor. */
  void addAbove(double[] row, double floor) {
    // Unlike with add, the count stays in a register.
    int next = count;
    for (int column = 0; column < size; column++) {
      if (row[column] > floor) {
        if (next == columns.length) {
          count = next;
          grow();
        }
        columns[next] = column;
        values[next++] = row[column] - floor;
      }
    }
    count = next;
  }

  void endRow() {
    starts[++rows] = count;
  }

  private void grow() {
    Limits.requireAtMost(count + 1L, Limits.ENTRIES, "entries in a transition table");
    // Aim at the size that the rows so far point to, so that the last copy is a small one.
    long projected = (count + 1L) * size / Math.max(1, rows) * 33 / 32;
    long wanted = Math.max(count + count / 8L + 8, Math.min(projected, 4L * count));
    int capacity = (int) Math.min(Limits.ENTRIES, wanted);
    Limits.requireMemory(12L * capacity, "a transition table");
    columns = Arrays.copyOf(columns, capacity);
    values = Arrays.copyOf(values, capacity);
  }

  int copyRow(int row, int[] toColumns, double[] toValues) {
    int start = starts[row];
    int length = starts[row + 1] - start;
    for (int k = 0; k < length; k++) {
      toColumns[k] = columns[start + k];
      toValues[k] = values[start + k];
    }
    return length;
  }

  /** Sets {@code out = M in}. */
  void gather(double[] in, double[] out) {
    for (int row = 0; row < size; row++) {
      double sum = 0;
      for (int k = starts[row]; k < starts[row + 1]; k++) {
        sum += values[k] * in[columns[k]];
      }
      out[row] = sum;
    }
  }

  /** Sets {@code out = in M}. */
  void scatter(double[] in, double[] out) {
    Arrays.fill(out, 0);
    for (int row = 0; row < size; row++) {
      double x = in[row];
      for (int k = starts[row]; k < starts[row + 1]; k++) {
        out[columns[k]] += x * values[k];
      }
    }
  }

  /**
   * Sets {@code out[column]} to the largest {@code in[row] + log}, given the logs of the values.
   */
  void maximise(double[] logs, double[] in, double[] out) {
    Arrays.fill(out, 0, size, Double.NEGATIVE_INFINITY);
    for (int row = 0; row < size; row++) {
      double x = in[row];
      for (int k = starts[row]; k < starts[row + 1]; k++) {
        out[columns[k]] = Math.max(out[columns[k]], x + logs[k]);
      }
    }
  }
}

package io.github.bayesfilter.internal.matrix;

import io.github.bayesfilter.engine.Workspace;
import io.github.bayesfilter.internal.Limits;
import java.util.Arrays;

/**
 * A sparse matrix laid out for the forward product. Columns are sorted by length within windows,
 * and interleaved four to a slice: loops then end where the processor expects, and four sums run
 * side by side. A long or left-over column takes all four lanes of a slice for itself.
 */
final class SlicedColumns implements Workspace.Pieces {
  private static final int WINDOW = 1024;
  private static final int LONG = 64;
  private static final int PIECE_SLICES = 2048;

  private final int size;
  private int slices;

  /** The column in each lane of each slice, and the first lane of each column. */
  private int[] lanes;

  private final int[] laneOf;
  private final int[] starts;

  /** Rows ascend within a column, and padding is a zero in the last row. */
  private final int[] rows;

  private final double[] values;

  SlicedColumns(SparseRows source) {
    size = source.size;
    int[] lengths = new int[size];
    for (int k = 0; k < source.count(); k++) {
      lengths[source.columns[k]]++;
    }
    laneOf = new int[size];
    lanes = new int[size + size / 64 + 16];
    for (int first = 0; first < size; first += WINDOW) {
      assignLanes(first, Math.min(size, first + WINDOW), lengths);
    }
    starts = new int[slices + 1];
    for (int slice = 0; slice < slices; slice++) {
      int longest = lengths[lanes[4 * slice]];
      long end = starts[slice] + (isWhole(slice) ? (longest + 3L) & ~3 : 4L * longest);
      Limits.requireAtMost(end, Limits.ENTRIES, "entries in a sparse transition table");
      starts[slice + 1] = (int) end;
    }
    rows = new int[starts[slices]];
    values = new double[rows.length];
    Arrays.fill(rows, size - 1);
    Arrays.fill(lengths, 0);
    for (int row = 0; row < size; row++) {
      for (int k = source.starts[row]; k < source.starts[row + 1]; k++) {
        int column = source.columns[k];
        int at = first(column) + stride(column) * lengths[column]++;
        rows[at] = row;
        values[at] = source.values[k];
      }
    }
  }

  private void assignLanes(int first, int end, int[] lengths) {
    int[] keys = new int[end - first];
    Arrays.setAll(keys, i -> Math.max(0, LONG - lengths[first + i]) * WINDOW + i);
    Arrays.sort(keys);
    for (int i = 0; i < keys.length; slices++) {
      if (lanes.length < 4 * slices + 4) {
        lanes = Arrays.copyOf(lanes, lanes.length + lanes.length / 2);
      }
      boolean whole = keys[i] < WINDOW || keys.length - i < 4;
      for (int lane = 3; lane >= 0; lane--) {
        int column = first + keys[whole ? i : i + lane] % WINDOW;
        lanes[4 * slices + lane] = column;
        laneOf[column] = 4 * slices + lane;
      }
      i += whole ? 1 : 4;
    }
  }

  private boolean isWhole(int slice) {
    return lanes[4 * slice] == lanes[4 * slice + 1];
  }

  private int first(int column) {
    return starts[laneOf[column] >> 2] + (laneOf[column] & 3);
  }

  private int end(int column) {
    return starts[(laneOf[column] >> 2) + 1];
  }

  private int stride(int column) {
    return isWhole(laneOf[column] >> 2) ? 1 : 4;
  }

  double get(int row, int column) {
    int first = first(column);
    int stride = stride(column);
    int low = 0;
    for (int high = (end(column) - first + stride - 1) / stride; low < high; ) {
      int middle = (low + high) >>> 1;
      if (rows[first + middle * stride] < row) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    int at = first + low * stride;
    return at < end(column) && rows[at] == row ? values[at] : 0;
  }

  int copyColumn(int column, int[] toRows, double[] toValues) {
    int count = 0;
    int end = end(column);
    int stride = stride(column);
    for (int at = first(column); at < end && values[at] > 0; at += stride) {
      toRows[count] = rows[at];
      toValues[count++] = values[at];
    }
    return count;
  }

  /** Sets {@code out = in M}. */
  void multiply(double[] in, double[] out, Workspace workspace) {
    workspace.run(this, (slices - 1) / PIECE_SLICES + 1, in, out, true);
  }

  @Override
  public void run(double[] in, double[] out, int piece) {
    int[] r = rows;
    double[] v = values;
    int last = Math.min(slices, (piece + 1) * PIECE_SLICES);
    int k = starts[piece * PIECE_SLICES];
    for (int slice = piece * PIECE_SLICES; slice < last; slice++) {
      double a = 0;
      double b = 0;
      double c = 0;
      double d = 0;
      for (int end = starts[slice + 1]; k < end; k += 4) {
        a += v[k] * in[r[k]];
        b += v[k + 1] * in[r[k + 1]];
        c += v[k + 2] * in[r[k + 2]];
        d += v[k + 3] * in[r[k + 3]];
      }
      if (isWhole(slice)) {
        out[lanes[4 * slice]] = (a + b) + (c + d);
      } else {
        out[lanes[4 * slice + 3]] = d;
        out[lanes[4 * slice + 2]] = c;
        out[lanes[4 * slice + 1]] = b;
        out[lanes[4 * slice]] = a;
      }
    }
  }

  /** Returns the same matrix in compressed rows. */
  SparseRows toRows() {
    SparseRows result = new SparseRows(size, rows.length);
    for (int at = 0; at < rows.length; at++) {
      result.starts[rows[at]] += values[at] > 0 ? 1 : 0;
    }
    for (int row = 0; row < size; row++) {
      result.starts[row + 1] += result.starts[row];
    }
    for (int column = size - 1; column >= 0; column--) {
      for (int at = first(column); at < end(column) && values[at] > 0; at += stride(column)) {
        int to = --result.starts[rows[at]];
        result.columns[to] = column;
        result.values[to] = values[at];
      }
    }
    return result;
  }
}

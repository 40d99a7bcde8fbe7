package io.github.bayesfilter.planning.format;

import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.internal.Limits;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The T or O statements of a file. A row is its list of changes, latest first, which rows under a
 * wildcard share; so a wildcard costs a reference a row, however wide the rows are.
 */
final class Table {
  private final @Nullable Change[][] rows;
  private final int width;

  /** One entry, on top of earlier changes; or, with no column, a whole row. */
  private record Change(
      int column, double value, @Nullable Row whole, @Nullable Change earlier, int line) {}

  /** Entries in ascending order of column, which lie above a floor that every column has. */
  record Row(double floor, int[] columns, double[] values) {
    static Row filled(double value) {
      return new Row(value, new int[0], new double[0]);
    }

    static Row of(double[] entries) {
      double floor = Arrays.stream(entries).min().orElseThrow();
      int[] columns = IntStream.range(0, entries.length).filter(c -> entries[c] > floor).toArray();
      return new Row(
          floor, columns, Arrays.stream(columns).mapToDouble(c -> entries[c] - floor).toArray());
    }

    double get(int column) {
      int at = Arrays.binarySearch(columns, column);
      return at < 0 ? floor : floor + values[at];
    }

    double sum(int width) {
      double sum = floor * width;
      for (double value : values) {
        sum += value;
      }
      return sum;
    }
  }

  Table(int actions, int states, int width) {
    Limits.requireMemory(60L * actions * states, "a row for each action and state");
    rows = new Change[actions][states];
    this.width = width;
  }

  void setRow(int action, int state, Row row, int line) {
    Change change = new Change(Names.ALL, 0, row, null, line);
    for (int a = Math.max(0, action); a < (action < 0 ? rows.length : action + 1); a++) {
      Arrays.fill(rows[a], Math.max(0, state), state < 0 ? rows[a].length : state + 1, change);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  void set(int action, int state, int column, double value, int line) {
    if (column == Names.ALL) {
      setRow(action, state, Row.filled(value), line);
      return;
    }
    Change change = null;
    for (int a = Math.max(0, action); a < (action < 0 ? rows.length : action + 1); a++) {
      for (int s = Math.max(0, state); s < (state < 0 ? rows[a].length : state + 1); s++) {
        change =
            change != null && change.earlier == rows[a][s]
                ? change
                : new Change(column, value, null, rows[a][s], line);
        rows[a][s] = change;
      }
    }
  }

  /** Returns the rows, after checking their sums; {@code name} says which row an error is about. */
  @SuppressWarnings("ReferenceEquality")
  Row[][] finish(BiFunction<Integer, Integer, String> name, int lastLine) {
    Row[][] finished = new Row[rows.length][rows[0].length];
    for (int a = 0; a < rows.length; a++) {
      for (int s = 0; s < rows[a].length; s++) {
        Change latest = rows[a][s];
        if (latest == null) {
          throw Tokens.error(lastLine, "the file ends, and nothing has set " + name.apply(a, s));
        }
        boolean shared = s > 0 && latest == rows[a][s - 1];
        finished[a][s] =
            shared
                ? finished[a][s - 1]
                : a > 0 && latest == rows[a - 1][s] ? finished[a - 1][s] : merge(latest);
        if (!shared && !Checks.isOne(finished[a][s].sum(width))) {
          throw Tokens.error(
              latest.line,
              name.apply(a, s)
                  + " sum to "
                  + finished[a][s].sum(width)
                  + "; expected 1, within 1e-5");
        }
      }
    }
    return finished;
  }

  private Row merge(Change latest) {
    if (latest.whole == null && latest.earlier == null) {
      return new Row(0, new int[] {latest.column}, new double[] {latest.value});
    }
    TreeMap<Integer, Double> entries = new TreeMap<>();
    Change change = latest;
    for (; change != null && change.whole == null; change = change.earlier) {
      entries.putIfAbsent(change.column, change.value);
    }
    Row base = change == null || change.whole == null ? Row.filled(0) : change.whole;
    if (entries.isEmpty()) {
      return base;
    }
    for (int k = 0; k < base.columns.length; k++) {
      entries.putIfAbsent(base.columns[k], base.floor + base.values[k]);
    }
    double floor = base.floor == 0 ? 0 : Math.min(base.floor, Collections.min(entries.values()));
    for (int column = 0; column < width && floor < base.floor; column++) {
      entries.putIfAbsent(column, base.floor);
    }
    Row row = new Row(floor, new int[entries.size()], new double[entries.size()]);
    int k = 0;
    for (Map.Entry<Integer, Double> entry : entries.entrySet()) {
      row.columns[k] = entry.getKey();
      row.values[k++] = entry.getValue() - floor;
    }
    return row;
  }
}

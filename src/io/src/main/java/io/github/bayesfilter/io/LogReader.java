package io.github.bayesfilter.io;

import io.github.bayesfilter.NoAction;
import io.github.bayesfilter.internal.Checks;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a table as the steps of a {@link NamedModel}. */
public final class LogReader {
  private final CsvTable table;
  private final LogLayout layout;
  private final int[][] sensorColumns;
  private final int[] carriedColumns;
  private final int actionColumn;
  private final int stateColumn;

  /** Finds the columns in a table's header. */
  public LogReader(CsvTable table, LogLayout layout) throws IOException {
    this.table = table;
    this.layout = layout;
    sensorColumns = new int[layout.channels().size()][];
    for (int k = 0; k < sensorColumns.length; k++) {
      sensorColumns[k] = find(layout.channels().get(k).columns());
    }
    carriedColumns = find(layout.carried());
    actionColumn = layout.actions().isEmpty() ? -1 : table.column(layout.actions().get().column());
    stateColumn = layout.states().isEmpty() ? -1 : table.column(layout.states().get().column());
  }

  private int[] find(List<String> names) throws IOException {
    int[] columns = new int[names.size()];
    for (int c = 0; c < columns.length; c++) {
      columns[c] = table.column(names.get(c));
    }
    return columns;
  }

  /** Returns whether the header has nothing but sensors, so that an empty row could be a step. */
  public boolean hasOnlySensors() {
    return Arrays.stream(sensorColumns).mapToInt(columns -> columns.length).sum()
        >= table.columns().stream().filter(name -> !name.isEmpty()).count();
  }

  /** Returns the current row's action. */
  public Object action() throws IOException {
    if (actionColumn < 0) {
      return NoAction.NONE;
    }
    String action = layout.actions().orElseThrow().alphabet().read(table, actionColumn);
    if (action == null) {
      throw table.error(actionColumn, "the action is missing; only an observation can be");
    }
    return action;
  }

  /** Returns its readings, or null if there are none. A vector with a missing cell is missing. */
  public @Nullable List<@Nullable Object> observation() throws IOException {
    @Nullable Object[] readings = new Object[sensorColumns.length];
    boolean any = false;
    for (int k = 0; k < readings.length; k++) {
      int first = sensorColumns[k][0];
      readings[k] =
          switch (layout.channels().get(k).kind()) {
            case SYMBOL -> layout.symbols().get(k).read(table, first);
            case COUNT -> table.isMissing(first) ? null : table.count(first);
            case VECTOR -> vector(sensorColumns[k]);
          };
      any |= readings[k] != null;
    }
    return !any
        ? null
        : readings.length == 1 ? Collections.singletonList(readings[0]) : Arrays.asList(readings);
  }

  private double @Nullable [] vector(int[] columns) throws IOException {
    double[] vector = new double[columns.length];
    boolean whole = true;
    for (int c = 0; c < columns.length; c++) {
      whole &= !table.isMissing(columns[c]);
      vector[c] = table.isMissing(columns[c]) ? 0 : table.number(columns[c]);
      if (Math.abs(vector[c]) > 1e90) {
        throw table.error(columns[c], "a reading must be from -1e90 to 1e90");
      }
    }
    return whole ? vector : null;
  }

  /** Returns its true state, or null if that is not given. */
  public @Nullable String state() throws IOException {
    try {
      return stateColumn < 0
          ? null
          : layout.states().orElseThrow().alphabet().read(table, stateColumn);
    } catch (IOException e) {
      throw new IOException(e.getMessage() + " (this column is read as the true states)", e);
    }
  }

  /** Returns its carried cells. */
  public List<String> carried() throws IOException {
    String[] cells = new String[carriedColumns.length];
    for (int c = 0; c < cells.length; c++) {
      cells[c] = table.decodedText(carriedColumns[c]);
    }
    return List.of(cells);
  }

  /**
   * Returns the error for readings that the model rules out, which names their line and columns.
   */
  public IOException impossible(long line, @Nullable List<@Nullable Object> readings) {
    StringJoiner columns = new StringJoiner(", ");
    StringJoiner values = new StringJoiner(", ");
    for (int k = 0; readings != null && k < sensorColumns.length; k++) {
      Object reading = readings.get(k);
      if (reading != null) {
        Arrays.stream(sensorColumns[k]).forEach(column -> columns.add(table.columns().get(column)));
        values.add(Checks.describe(reading));
      }
    }
    return table.error(
        line,
        columns.toString(),
        "the observation "
            + values
            + " is impossible: it has probability 0 in every state that is still possible");
  }
}

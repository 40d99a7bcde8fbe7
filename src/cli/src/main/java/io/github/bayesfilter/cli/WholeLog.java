package io.github.bayesfilter.cli;

import io.github.bayesfilter.ImpossibleObservationException;
import io.github.bayesfilter.Sequence;
import io.github.bayesfilter.io.CsvTable;
import io.github.bayesfilter.io.LogReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * All rows of a log. Rows that repeat a symbol share it, and lines are kept only where they jump.
 */
final class WholeLog {
  private static final int SHARED = 1 << 16;

  private final LogReader reader;
  private final List<Object> actions = new ArrayList<>();
  private final List<@Nullable List<@Nullable Object>> observations = new ArrayList<>();
  private final List<@Nullable String> states = new ArrayList<>();
  private final List<List<String>> carried = new ArrayList<>();

  /** From each of these steps on, the line is the step plus this. */
  private final TreeMap<Integer, Long> lineOffsets = new TreeMap<>();

  WholeLog(CsvTable table, LogReader reader) throws IOException {
    this.reader = reader;
    Map<List<@Nullable Object>, List<@Nullable Object>> shared = new HashMap<>();
    long offset = -1;
    while (table.next()) {
      if (table.line() - length() != offset) {
        offset = table.line() - length();
        lineOffsets.put(length(), offset);
      }
      List<@Nullable Object> seen = reader.observation();
      observations.add(
          seen != null && shared.size() < SHARED
              ? shared.computeIfAbsent(seen, same -> same)
              : seen);
      String state = reader.state();
      if (state != null) {
        states.addAll(Collections.nCopies(length() - states.size(), null));
        states.add(state);
      }
      if (!reader.carried().isEmpty()) {
        carried.add(reader.carried());
      }
      actions.add(reader.action());
    }
  }

  int length() {
    return actions.size();
  }

  Sequence<Object, List<@Nullable Object>> sequence() {
    return Sequence.of(actions, observations);
  }

  @Nullable String state(int step) {
    return step < states.size() ? states.get(step) : null;
  }

  List<String> carried(int step) {
    return carried.isEmpty() ? List.of() : carried.get(step);
  }

  long line(int step) {
    return step + Objects.requireNonNull(lineOffsets.floorEntry(step)).getValue();
  }

  IOException placed(ImpossibleObservationException e) {
    int step = (int) e.step() - 1;
    return reader.impossible(line(step), observations.get(step));
  }
}

package io.github.bayesfilter.cli;

import io.github.bayesfilter.Sequence;
import io.github.bayesfilter.Trajectory;
import io.github.bayesfilter.charts.Progress;
import io.github.bayesfilter.io.Alphabet;
import io.github.bayesfilter.io.CsvTable;
import io.github.bayesfilter.io.LogLayout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The logs that a model is learned from, read under shared alphabets. */
final class TrainingLogs {
  private final List<Path> files;
  private final List<WholeLog> logs = new ArrayList<>();
  private LogLayout layout;

  /** With {@code discover}, the first log's header says whether there are actions. */
  TrainingLogs(
      List<Path> files,
      Streams io,
      LogOptions options,
      LogLayout sensors,
      Optional<LogLayout.Names> states,
      boolean discover)
      throws IOException {
    this.files = files;
    layout =
        new LogLayout(sensors.channels(), sensors.symbols(), sensors.actions(), states, List.of());
    String action = options.header("action");
    for (Path file : files) {
      try (Progress progress = LogOptions.progress(file);
          CsvTable table = LogOptions.open(file, io, sensors.columns(), progress, () -> {})) {
        if (states.isPresent() && !table.has(states.get().column())) {
          throw new IOException(
              file
                  + " has no column "
                  + states.get().column()
                  + "; name the true states with --labels, or their number with --states");
        }
        if (discover
            && !action.isEmpty()
            && layout.actions().isEmpty()
            && (table.has(action) || !action.equals("action"))
            && layout.columns().stream().noneMatch(action::equalsIgnoreCase)) {
          if (!logs.isEmpty()) {
            throw new IOException(
                file + " has a column " + action + ", but " + files.getFirst() + " has none");
          }
          layout =
              new LogLayout(
                  layout.channels(),
                  layout.symbols(),
                  Optional.of(
                      new LogLayout.Names(action, Alphabet.discovering(options.letterCase))),
                  states,
                  List.of());
        }
        logs.add(new WholeLog(table, options.reader(table, layout)));
      }
    }
  }

  LogLayout layout() {
    return layout;
  }

  List<Sequence<Object, List<@Nullable Object>>> sequences() {
    return logs.stream().map(WholeLog::sequence).toList();
  }

  List<Trajectory<String, Object, List<@Nullable Object>>> trajectories() throws IOException {
    List<Trajectory<String, Object, List<@Nullable Object>>> all = new ArrayList<>();
    for (int k = 0; k < logs.size(); k++) {
      WholeLog log = logs.get(k);
      List<String> states = new ArrayList<>();
      for (int step = 0; step < log.length(); step++) {
        String state = log.state(step);
        if (state == null) {
          throw new IOException(
              files.get(k)
                  + ", line "
                  + log.line(step)
                  + ", column "
                  + layout.states().orElseThrow().column()
                  + ": the label is missing; split the log there");
        }
        states.add(state);
      }
      all.add(new Trajectory<>(states, log.sequence()));
    }
    return all;
  }
}

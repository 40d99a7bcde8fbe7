package io.github.bayesfilter.cli;

import io.github.bayesfilter.BayesFilter;
import io.github.bayesfilter.IndexedFilter;
import io.github.bayesfilter.io.CheckpointFormat;
import io.github.bayesfilter.io.CsvOutput;
import io.github.bayesfilter.io.CsvTable;
import io.github.bayesfilter.io.LogReader;
import io.github.bayesfilter.io.NamedModel;
import java.io.Flushable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Streams the belief after each row. */
@Command(
    description = "Writes the belief after each row of a log, as the rows come.",
    footer = {"", "Example:", "  bayes-filter filter door.json door.csv --plot door.png"})
final class FilterTask extends LogTask {
  @Option(names = "--top", paramLabel = "K", description = "Write only the K most likely states.")
  @Nullable Integer top;

  @Option(names = "--resume", paramLabel = "FILE", description = "Carry on from a checkpoint.")
  @Nullable Path resume;

  @Option(
      names = "--checkpoint",
      paramLabel = "FILE",
      description =
          "Save the filter at the end, at a bad row, on a signal to stop, every 10 s, and whenever a pipe falls idle.")
  @Nullable Path checkpoint;

  private long savedAt = -1;

  @Override
  void process(
      NamedModel model, CsvTable table, LogReader reader, @Nullable Score score, CsvOutput out)
      throws IOException {
    require(top == null || top > 0, "--top must be 1 or more");
    requireWritable(checkpoint, List.of(modelFile, log));
    var filter = model.model().filter();
    if (resume != null) {
      CheckpointFormat.resume(filter, model.id(), resume);
    }
    savedAt = filter.steps();
    IndexedFilter indexed = filter.indexed();
    BeliefRows rows =
        new BeliefRows(model.model().states(), top == null ? 0 : top, this, score, out);
    Flushable settle =
        () -> {
          out.flush();
          save(filter, model, false);
        };
    try (RowGuard guard = new RowGuard(settle)) {
      beforeWaiting = guard;
      while (table.next()) {
        Object action = reader.action();
        var observation = reader.observation();
        String state = reader.state();
        List<String> carried = reader.carried();
        guard.step(() -> {
          if (!filter.tryUpdate(action, observation)) {
            throw reader.impossible(table.line(), observation);
          }
          indexed.copyProbabilities(rows.probabilities);
          rows.write(
              filter.steps(),
              filter.logLikelihood(),
              state,
              state == null ? 0 : filter.logProbability(state),
              carried);
        });
      }
    }
    save(filter, model, true);
    rows.plot(plot);
  }

  private void save(BayesFilter<?, ?, ?> filter, NamedModel model, boolean always)
      throws IOException {
    if (checkpoint != null && (always || filter.steps() != savedAt)) {
      savedAt = filter.steps();
      CheckpointFormat.write(filter, model.id(), checkpoint);
    }
  }
}

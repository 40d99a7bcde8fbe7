package io.github.bayesfilter.cli;

import io.github.bayesfilter.ImpossibleObservationException;
import io.github.bayesfilter.charts.Progress;
import io.github.bayesfilter.io.CsvOutput;
import io.github.bayesfilter.io.CsvTable;
import io.github.bayesfilter.io.LogReader;
import io.github.bayesfilter.io.NamedModel;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Writes each row's belief given the whole log. */
@Command(
    description = "Writes the belief at each row, given the whole log.",
    footer = {"", "Example:", "  bayes-filter smooth door.json door.csv"})
final class SmoothTask extends LogTask {
  @Option(names = "--top", paramLabel = "K", description = "Write only the K most likely states.")
  @Nullable Integer top;

  @Override
  void process(
      NamedModel model, CsvTable table, LogReader reader, @Nullable Score score, CsvOutput out)
      throws IOException {
    require(top == null || top > 0, "--top must be 1 or more");
    WholeLog whole = new WholeLog(table, reader);
    BeliefRows rows =
        new BeliefRows(model.model().states(), top == null ? 0 : top, this, score, out);
    try (Progress progress = new Progress("smoothing", whole.length())) {
      model
          .model()
          .smooth(
              whole.sequence(),
              step -> {
                String state = whole.state(step.index());
                step.copyProbabilities(rows.probabilities);
                rows.write(
                    step.index() + 1L,
                    step.logLikelihood(),
                    state,
                    state == null ? 0 : step.logProbability(state),
                    whole.carried(step.index()));
                progress.step();
              });
    } catch (ImpossibleObservationException e) {
      throw whole.placed(e);
    }
    rows.plot(plot);
  }
}

package io.github.bayesfilter.cli;

import io.github.bayesfilter.ImpossibleObservationException;
import io.github.bayesfilter.charts.Chart;
import io.github.bayesfilter.io.CsvOutput;
import io.github.bayesfilter.io.CsvTable;
import io.github.bayesfilter.io.LogReader;
import io.github.bayesfilter.io.NamedModel;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

/** Writes the most likely path. */
@Command(
    description = "Writes the most likely sequence of states.",
    footer = {"", "Example:", "  bayes-filter decode door.json door.csv"})
final class DecodeTask extends LogTask {
  @Override
  void process(
      NamedModel model, CsvTable table, LogReader reader, @Nullable Score score, CsvOutput out)
      throws IOException {
    WholeLog whole = new WholeLog(table, reader);
    List<String> path;
    try {
      path = model.model().decode(whole.sequence()).states();
    } catch (ImpossibleObservationException e) {
      throw whole.placed(e);
    }
    out.text("step").text("state");
    kept.forEach(out::text);
    out.endRow();
    Trace trace = new Trace(1);
    for (int step = 0; step < path.size(); step++) {
      String state = path.get(step);
      out.whole(step + 1L).text(state);
      whole.carried(step).forEach(out::text);
      out.endRow();
      trace.add(step + 1L, k -> model.model().states().indexOf(state));
      if (score != null && whole.state(step) != null) {
        score.add(state.equals(whole.state(step)));
      }
    }
    if (plot != null) {
      Chart.save(
          plot,
          List.of(
              new Chart("Most likely path", "step", "index in " + model.model().states())
                  .line("state", trace.steps(), trace.series(0))),
          1,
          900,
          320);
    }
  }
}

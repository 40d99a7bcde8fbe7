package io.github.bayesfilter.cli;

import io.github.bayesfilter.charts.Progress;
import io.github.bayesfilter.io.Alphabet;
import io.github.bayesfilter.io.CsvOutput;
import io.github.bayesfilter.io.CsvTable;
import io.github.bayesfilter.io.LogLayout;
import io.github.bayesfilter.io.LogReader;
import io.github.bayesfilter.io.NamedModel;
import java.io.Flushable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that reads a log under a model, and writes a row for each step. */
abstract class LogTask extends Task {
  @Parameters(index = "0", paramLabel = "MODEL", description = "A .json or .pomdp file.")
  Path modelFile;

  @Parameters(index = "1", paramLabel = "LOG", description = "A CSV file, or - for standard input.")
  Path log;

  @Option(
      names = "--truth",
      paramLabel = "COLUMN",
      description = "The true states, for scoring; by default the column state, unless it is kept.")
  @Nullable String truth;

  @Option(
      names = "--keep",
      split = ",",
      paramLabel = "COLUMN",
      description = "Columns to carry through, such as a time stamp.")
  List<String> kept = new ArrayList<>();

  @Option(names = "--plot", paramLabel = "FILE.png", description = "Draw the result over time.")
  @Nullable Path plot;

  @Mixin LogOptions options = new LogOptions();

  /** What runs before the log's reader waits for more input. */
  Flushable beforeWaiting = () -> {};

  /** Reads the rows and writes the result; {@code score} is null without true states. */
  abstract void process(
      NamedModel model, CsvTable table, LogReader reader, @Nullable Score score, CsvOutput out)
      throws IOException;

  @Override
  final void run(Streams io) throws IOException {
    requirePicture(plot, List.of(modelFile, log));
    NamedModel model = NamedModel.read(modelFile);
    LogLayout layout = options.rename(LogLayout.of(model));
    CsvOutput out = new CsvOutput(io.out());
    Score score;
    try (Progress progress = LogOptions.progress(log);
        CsvTable table =
            LogOptions.open(log, io, layout.columns(), progress, () -> beforeWaiting.flush())) {
      boolean implied =
          table.has("state")
              && layout.columns().stream().noneMatch("state"::equalsIgnoreCase)
              && kept.stream().noneMatch("state"::equalsIgnoreCase);
      Optional<LogLayout.Names> states =
          Optional.ofNullable(truth == null && implied ? "state" : truth)
              .map(column ->
                  new LogLayout.Names(column, Alphabet.of(model.model().states().asList())));
      score = states.isEmpty() ? null : new Score();
      process(
          model,
          table,
          options.reader(
              table,
              new LogLayout(layout.channels(), layout.symbols(), layout.actions(), states, kept)),
          score,
          out);
    } finally {
      out.flush();
    }
    if (score != null) {
      io.err().println(score);
    }
  }
}

package io.github.bayesfilter.cli;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.MarkovChain;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.TransitionModel;
import io.github.bayesfilter.charts.Chart;
import io.github.bayesfilter.charts.Progress;
import io.github.bayesfilter.io.Alphabet;
import io.github.bayesfilter.io.LogLayout;
import io.github.bayesfilter.io.ModelFormat;
import io.github.bayesfilter.io.NamedModel;
import io.github.bayesfilter.learning.Fit;
import io.github.bayesfilter.learning.Learner;
import io.github.bayesfilter.learning.ProductSensor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Fits a model to logs. */
@Command(
    description =
        "Fits a model to logs, by counting their labels or by Baum-Welch, and writes it as JSON.",
    footer = {
      "",
      "Examples:",
      "  bayes-filter learn train.csv --labels room --gaussian light,co2 -o room.json",
      "  bayes-filter learn quakes.csv --states 3 --poisson count -o quakes.json"
    })
final class LearnTask extends Task {
  private static final int MOST_STATES = 4096;

  @Parameters(
      arity = "1..*",
      paramLabel = "LOG",
      description = "CSV files, each one sequence, or - for standard input.")
  List<Path> logs;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE.json",
      description = "Where to write; by default, standard output.")
  @Nullable Path output;

  @Option(
      names = "--labels",
      paramLabel = "COLUMN",
      description = "The true states; without --states or --start, the column state.")
  @Nullable String labels;

  @Option(
      names = "--states",
      paramLabel = "N",
      description = "Learn this many states without labels.")
  @Nullable Integer size;

  @Option(
      names = "--start",
      paramLabel = "MODEL",
      description = "Start from this model, and keep its names and zeros.")
  @Nullable Path start;

  @Option(
      names = "--pseudocount",
      defaultValue = "0",
      description =
          "Added to each count, so that nothing unseen becomes impossible (${DEFAULT-VALUE}).")
  double pseudocount;

  @Option(
      names = "--iterations",
      defaultValue = "1000",
      description = "The most for each start (${DEFAULT-VALUE}).")
  int iterations;

  @Option(
      names = "--tolerance",
      defaultValue = "1e-6",
      description = "Stop at this gain in nats (${DEFAULT-VALUE}).")
  double tolerance;

  @Option(
      names = "--restarts",
      description = "Random starts; by default 10 with --states or --components, and else none.")
  @Nullable Integer restarts;

  @Option(
      names = "--hold-prior",
      description =
          "Keep the starting prior. From one log, Baum-Welch makes it certain of that log's first state.")
  boolean holdPrior;

  @Option(names = "--seed", defaultValue = "1", description = "Of the random starts.")
  long seed;

  @Option(names = "--plot", paramLabel = "FILE.png", description = "Draw the learning curve.")
  @Nullable Path plot;

  @Mixin SensorOptions sensors = new SensorOptions();
  @Mixin LogOptions options = new LogOptions();

  @Override
  void run(Streams io) throws IOException {
    checkOptions();
    NamedModel given = start == null ? null : NamedModel.read(start);
    LogLayout own = given == null ? sensors.layout(options.letterCase) : LogLayout.of(given);
    String column = labels == null && size == null && start == null ? "state" : labels;
    Optional<LogLayout.Names> states =
        Optional.ofNullable(column)
            .map(name ->
                new LogLayout.Names(
                    name,
                    given == null
                        ? Alphabet.discovering(options.letterCase)
                        : Alphabet.of(given.model().states().asList())));
    TrainingLogs data =
        new TrainingLogs(logs, io, options, options.rename(own), states, given == null);
    var learner =
        given == null
            ? blank(data)
            : Learner.of(
                given.model().prior(),
                given.model().motion(),
                given
                    .sensor()
                    .orElseThrow(() ->
                        new IllegalArgumentException(
                            "the sensor of "
                                + start
                                + " depends on the action, and such a one cannot be learned")));
    int extra = restarts != null ? restarts : size != null || sensors.components > 1 ? 10 : 0;
    Fit<String, Object, List<@Nullable Object>, ?> fit;
    try (Progress progress = new Progress("learning", -1)) {
      (holdPrior ? learner.holdPrior() : learner)
          .pseudocount(pseudocount)
          .maxIterations(iterations)
          .tolerance(tolerance)
          .restarts(extra, new SplittableRandom(seed))
          .onProgress(iteration -> progress.step());
      fit =
          column == null ? learner.baumWelch(data.sequences()) : learner.count(data.trajectories());
    }
    report(
        fit, own.channels().stream().flatMap(channel -> channel.columns().stream()).toList(), io);
  }

  private void report(Fit<?, ?, ?, ?> fit, List<String> columns, Streams io) throws IOException {
    if (output == null) {
      io.print("%s", ModelFormat.toJson(fit.model(), columns).stripTrailing());
    } else {
      ModelFormat.write(fit.model(), columns, output);
    }
    io.err().println(fit);
    if (plot != null) {
      Chart.save(
          plot,
          List.of(
              new Chart("Learning curve", "iteration", "log-likelihood")
                  .line(
                      "best run",
                      fit.trace().stream().mapToDouble(Fit.Iteration::number).toArray(),
                      fit.trace().stream().mapToDouble(Fit.Iteration::logLikelihood).toArray())),
          1,
          700,
          400);
    }
  }

  private void checkOptions() throws IOException {
    require(
        size == null || (labels == null && start == null),
        "--states goes with neither --labels nor --start");
    require(
        start == null || (!sensors.namesAny() && sensors.components == 1),
        "--start brings its own sensors");
    require(
        size == null || (size >= 1 && size <= MOST_STATES),
        "--states must be from 1 to " + MOST_STATES);
    require(
        sensors.components >= 1 && sensors.components <= 1024,
        "--components must be from 1 to 1024");
    require(
        sensors.components == 1 || !sensors.gaussian.isEmpty(), "--components needs --gaussian");
    requireWritable(output, logs);
    requirePicture(plot, logs);
  }

  @SuppressWarnings("unchecked") // A model without actions takes NoAction.NONE for each.
  private Learner<
          String, Object, List<@Nullable Object>, ProductSensor<String, List<@Nullable Object>>>
      blank(TrainingLogs data) {
    LogLayout layout = data.layout();
    StateSpace<String> states =
        StateSpace.of(
            layout
                .states()
                .map(names -> SensorOptions.sorted(names.alphabet(), names.column()))
                .orElseGet(() ->
                    IntStream.rangeClosed(1, Objects.requireNonNull(size))
                        .mapToObj(k -> "s" + k)
                        .toList()));
    if (states.size() > MOST_STATES) {
      throw new IllegalArgumentException(
          "the labels name "
              + states.size()
              + " states, and the limit is "
              + MOST_STATES
              + "; are they measurements?");
    }
    // Hidden states tend to last, and Baum-Welch finds them sooner from a start that says so.
    MarkovChain<String> guess = (from, to) -> size != null && from.equals(to) ? states.size() : 1;
    TransitionModel<String, ?> motion =
        layout.actions().isEmpty()
            ? MarkovChain.fromWeights(states, guess)
            : TransitionModel.fromWeights(
                states,
                SensorOptions.sorted(layout.actions().get().alphabet(), "action"),
                (from, action, to) -> guess.probability(from, to));
    return Learner.of(
        Belief.uniform(states),
        (TransitionModel<String, Object>) motion,
        sensors.blank(states, layout));
  }
}

package io.github.bayesfilter.examples;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.HiddenModel;
import io.github.bayesfilter.MarkovChain;
import io.github.bayesfilter.NoAction;
import io.github.bayesfilter.Sequence;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.charts.Chart;
import io.github.bayesfilter.examples.common.Example;
import io.github.bayesfilter.io.CsvTable;
import io.github.bayesfilter.learning.Fit;
import io.github.bayesfilter.learning.Learner;
import io.github.bayesfilter.learning.PoissonSensor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Learns a Poisson hidden Markov model from a series of counts. */
@Command(
    name = "regimes",
    description = "Finds the regimes of a series of counts, such as earthquakes a year.")
final class Regimes extends Example {
  @Parameters(
      arity = "0..1",
      paramLabel = "CSV",
      description = "The series; without one it is simulated.")
  @Nullable Path file;

  @Option(
      names = "--column",
      defaultValue = "count",
      description = "The column of counts (${DEFAULT-VALUE}).")
  String column;

  @Option(
      names = "--states",
      description = "The number of regimes; by default BIC picks from 1 to 4.")
  @Nullable Integer states;

  @Option(
      names = "--rates",
      split = ",",
      paramLabel = "RATE",
      description = "Start only from these rates, and print the first iterations.")
  double @Nullable [] rates;

  @Option(
      names = "--picture",
      paramLabel = "FILE.png",
      defaultValue = "regimes.png",
      description = "Where to draw them (${DEFAULT-VALUE}).")
  Path picture;

  @Override
  protected void run() throws IOException {
    Sequence<NoAction, Integer> counts = file == null ? simulate() : read(file);
    Fit<Integer, NoAction, Integer, PoissonSensor<Integer>> best;
    if (rates != null) {
      if (states != null) {
        throw new IllegalArgumentException(
            "--rates sets the number of regimes; leave out --states");
      }
      best = learner(rates).baumWelch(List.of(counts));
      best.trace().stream()
          .limit(3)
          .forEach(
              it -> print("-log L after %d iterations: %.5f", it.number(), -it.logLikelihood()));
    } else {
      best =
          (states == null ? IntStream.rangeClosed(1, 4) : IntStream.of(states))
              .mapToObj(n -> fit(n, counts))
              .min(Comparator.comparingDouble(Fit::bic))
              .orElseThrow();
    }
    PoissonSensor<Integer> sensor = best.sensor();
    print("-log L: %.5f", -best.logLikelihood());
    print(
        "rates: %s",
        sensor.states().asList().stream()
            .map(sensor::rate)
            .sorted()
            .map(rate -> String.format(Locale.ROOT, "%.3f", rate))
            .collect(Collectors.joining(", ")));
    double[] steps = IntStream.rangeClosed(1, counts.length()).asDoubleStream().toArray();
    double[] seen =
        IntStream.range(0, steps.length)
            .mapToObj(counts::observation)
            .mapToDouble(count -> count == null ? Double.NaN : count)
            .toArray();
    double[] regimes =
        best.model().decode(counts).states().stream().mapToDouble(sensor::rate).toArray();
    Chart.save(
        picture,
        List.of(
            new Chart("Regimes", "step", column)
                .points("count", steps, seen)
                .line("rate of the most likely regime", steps, regimes)),
        1,
        900,
        400);
    print("picture: %s", picture);
  }

  private Fit<Integer, NoAction, Integer, PoissonSensor<Integer>> fit(
      int size, Sequence<NoAction, Integer> counts) {
    double[] start = StateSpace.range(size).asList().stream().mapToDouble(state -> 1).toArray();
    var fit = learner(start).restarts(10, new SplittableRandom(1)).baumWelch(List.of(counts));
    print("%d regimes: %s", size, fit);
    return fit;
  }

  private static Learner<Integer, NoAction, Integer, PoissonSensor<Integer>> learner(
      double[] start) {
    var model = PoissonSensor.of(StateSpace.range(start.length), start);
    return Learner.of(Belief.uniform(model.states()), sticky(model.states()), model)
        .tolerance(1e-10);
  }

  private static MarkovChain<Integer> sticky(StateSpace<Integer> regimes) {
    return MarkovChain.fromWeights(
        regimes, (from, to) -> from.equals(to) ? Math.max(1, 11 - regimes.size()) : 1);
  }

  private static Sequence<NoAction, Integer> simulate() {
    StateSpace<Integer> regimes = StateSpace.range(3);
    return HiddenModel.of(
            Belief.uniform(regimes), sticky(regimes), PoissonSensor.of(regimes, 4, 15, 35))
        .simulate(200, new SplittableRandom(1))
        .sequence();
  }

  private Sequence<NoAction, Integer> read(Path series) throws IOException {
    List<@Nullable Integer> counts = new ArrayList<>();
    try (CsvTable table = CsvTable.open(series, List.of(column))) {
      for (int at = table.column(column); table.next(); ) {
        counts.add(table.isMissing(at) ? null : table.count(at));
      }
    }
    return Sequence.of(counts);
  }
}

package io.github.bayesfilter.benchmarks;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.HiddenModel;
import io.github.bayesfilter.MarkovChain;
import io.github.bayesfilter.NoAction;
import io.github.bayesfilter.Sequence;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.learning.CategoricalSensor;
import io.github.bayesfilter.learning.GaussianSensor;
import io.github.bayesfilter.learning.LearnableSensor;
import io.github.bayesfilter.learning.Learner;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A whole sequence drawn from a dense model, whose sensor has 8 symbols or 3 normal coordinates.
 */
final class SequenceProblem implements Problem {
  private static final int SYMBOLS = 8;
  private static final int COORDINATES = 3;
  private static final int ITERATIONS = 4;

  enum Task {
    SMOOTH,
    DECODE,
    LEARN
  }

  private final Task task;
  private final boolean gaussian;
  private final Belief<Integer> prior;
  private final double[][] transitions;
  private final double[][] parameters;
  private final int steps;
  private final Supplier<DoubleSupplier> way;
  private double[] readings = {};

  SequenceProblem(int size, Task task, boolean gaussian) {
    this.task = task;
    this.gaussian = gaussian;
    SplittableRandom random = new SplittableRandom(size);
    StateSpace<Integer> states = StateSpace.range(size);
    prior = Belief.uniform(states);
    transitions = Inputs.rows(random, size, size);
    steps = Math.clamp(30_000_000 / size / size, 1_000, 50_000);
    if (gaussian) {
      parameters =
          Stream.generate(() -> random.doubles(COORDINATES, -3, 3).toArray())
              .limit(size)
              .toArray(double[][]::new);
      double[][] ones = new double[size][COORDINATES];
      Arrays.stream(ones).forEach(row -> Arrays.fill(row, 1));
      way = prepare(GaussianSensor.diagonal(states, parameters, ones), z -> z, random);
    } else {
      parameters = Inputs.rows(random, size, SYMBOLS);
      way =
          prepare(
              CategoricalSensor.of(states, StateSpace.range(SYMBOLS).asList(), parameters),
              z -> new double[] {z},
              random);
    }
  }

  private <Z, M extends LearnableSensor<Integer, Z, M>> Supplier<DoubleSupplier> prepare(
      M sensor, Function<Z, double[]> numbers, RandomGenerator random) {
    var model = HiddenModel.of(prior, MarkovChain.of(prior.states(), transitions), sensor);
    Sequence<NoAction, Z> sequence = model.simulate(steps, random).sequence();
    readings =
        Inputs.flatten(
            IntStream.range(0, steps)
                .mapToObj(t -> numbers.apply(Objects.requireNonNull(sequence.observation(t))))
                .toArray(double[][]::new));
    return () ->
        switch (task) {
          case SMOOTH -> () -> model.smooth(sequence).probability(steps / 2, 0);
          case DECODE -> () -> model.decode(sequence).logJoint();
          // The peer reports the likelihood before its last iteration.
          case LEARN ->
              () ->
                  Learner.of(prior, model.motion(), sensor)
                      .maxIterations(ITERATIONS)
                      .baumWelch(List.of(sequence))
                      .trace()
                      .get(ITERATIONS - 1)
                      .logLikelihood();
        };
  }

  @Override
  public long units() {
    return (long) steps * (task == Task.LEARN ? ITERATIONS : 1);
  }

  @Override
  public Map<String, Supplier<DoubleSupplier>> ours() {
    return Map.of("typed", way);
  }

  @Override
  public Map<String, double[]> arrays() {
    return Map.of(
        "start",
        prior.probabilities(),
        "transitions",
        Inputs.flatten(transitions),
        "sensor",
        Inputs.flatten(parameters),
        "readings",
        readings,
        "dimensions",
        new double[] {gaussian ? COORDINATES : 0},
        "iterations",
        new double[] {ITERATIONS});
  }
}

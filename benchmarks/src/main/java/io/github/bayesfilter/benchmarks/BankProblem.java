package io.github.bayesfilter.benchmarks;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.FilterBank;
import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.TransitionModel;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/**
 * Many filters, each with its own observations. The answer is the log-likelihood of the last after
 * the first run. Later runs carry on, so that they include the rescaling of long-lived filters.
 */
final class BankProblem implements Problem {
  private static final int STEPS = 4;
  private static final int SYMBOLS = 8;

  private final double[][][] transitions;
  private final double[][] emissions;
  private final int[][] actions = new int[STEPS][];
  private final int[][] symbols = new int[STEPS][];

  BankProblem(int size, int actionCount) {
    SplittableRandom random = new SplittableRandom(size);
    transitions = new double[actionCount][][];
    Arrays.setAll(transitions, action -> Inputs.rows(random, size, size));
    emissions = Inputs.rows(random, size, SYMBOLS);
    int filters = Math.min(1_000_000, 500_000_000 / size / size);
    Arrays.setAll(actions, step -> random.ints(filters, 0, actionCount).toArray());
    Arrays.setAll(symbols, step -> random.ints(filters, 0, SYMBOLS).toArray());
  }

  @Override
  public long units() {
    return (long) STEPS * symbols[0].length;
  }

  @Override
  public Map<String, double[]> arrays() {
    return Map.of(
        "shape", new double[] {emissions.length, STEPS},
        "transitions",
            Inputs.flatten(
                Arrays.stream(transitions).map(Inputs::flatten).toArray(double[][]::new)),
        "emissions", Inputs.flatten(emissions),
        "actions", Inputs.doubles(actions),
        "symbols", Inputs.doubles(symbols));
  }

  @Override
  public Map<String, Supplier<DoubleSupplier>> ours() {
    return Map.of("update", this::bank);
  }

  private DoubleSupplier bank() {
    StateSpace<Integer> states = StateSpace.range(emissions.length);
    var bank =
        FilterBank.of(
            symbols[0].length,
            Belief.uniform(states),
            TransitionModel.of(states, StateSpace.range(transitions.length).asList(), transitions),
            MeasurementModel.of(states, StateSpace.range(SYMBOLS).asList(), emissions));
    return () -> {
      for (int step = 0; step < STEPS; step++) {
        bank.update(actions[step], symbols[step]);
      }
      return bank.logLikelihood(bank.size() - 1);
    };
  }
}

package io.github.bayesfilter.benchmarks;

import io.github.bayesfilter.BayesFilter;
import io.github.bayesfilter.Belief;
import io.github.bayesfilter.HmmFilter;
import io.github.bayesfilter.MarkovChain;
import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.TransitionModel;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The dense step through the interfaces, and in the conditions, that the main benchmark leaves out.
 */
final class OtherWays {
  private static final int ACTIONS = 16;
  private static final int COPIES = 128;

  private final DenseProblem problem;
  private final StateSpace<Integer> states;
  private final List<Integer> symbols;

  OtherWays(DenseProblem problem) {
    this.problem = problem;
    states = StateSpace.range(problem.transitions.length);
    symbols = StateSpace.range(problem.emissions[0].length).asList();
  }

  Map<String, Supplier<DoubleSupplier>> all() {
    double[][] columns = Inputs.transpose(problem.emissions);
    double[][] logs =
        Arrays.stream(columns)
            .map(column -> Arrays.stream(column).map(Math::log).toArray())
            .toArray(double[][]::new);
    Map<String, Supplier<DoubleSupplier>> ways = new LinkedHashMap<>();
    ways.put("tables", () -> typed(motion(), sensor()));
    ways.put("names", this::names);
    ways.put(
        "arrays",
        () ->
            stepping(
                motion(),
                sensor(),
                filter -> z -> filter.indexed().updateWithLikelihoods(0, columns[z])));
    ways.put(
        "log arrays",
        () ->
            stepping(
                motion(),
                sensor(),
                filter -> z -> filter.indexed().updateWithLogLikelihoods(0, logs[z])));
    ways.put("lambda sensor", () -> typed(motion(), (state, z) -> columns[z][state]));
    ways.put(
        "lambda motion",
        () -> typed((from, action, to) -> problem.transitions[from][to], sensor()));
    ways.put(
        "mixed JVM",
        () -> {
          stepOtherModels();
          return typed(motion(), sensor());
        });
    return ways;
  }

  private TransitionModel<Integer, Integer> motion() {
    return TransitionModel.of(states, List.of(0), problem.transitions);
  }

  private MeasurementModel<Integer, Integer> sensor() {
    return MeasurementModel.of(states, symbols, problem.emissions);
  }

  private DoubleSupplier typed(
      TransitionModel<Integer, Integer> motion, MeasurementModel<Integer, Integer> sensor) {
    return stepping(motion, sensor, filter -> z -> filter.update(0, z));
  }

  private <A, Z> DoubleSupplier stepping(
      TransitionModel<Integer, A> motion,
      MeasurementModel<Integer, Z> sensor,
      Function<BayesFilter<Integer, A, Z>, IntConsumer> way) {
    BayesFilter<Integer, A, Z> filter = BayesFilter.of(Belief.uniform(states), motion, sensor);
    IntConsumer step = way.apply(filter);
    return () -> {
      filter.reset();
      for (int symbol : problem.symbols) {
        step.accept(symbol);
      }
      return filter.logLikelihood();
    };
  }

  /**
   * Strings for 16 actions and 1,024 symbols, whose tables repeat so that the answer is the same.
   */
  private DoubleSupplier names() {
    List<String> actions = IntStream.range(0, ACTIONS).mapToObj(a -> "action " + a).toList();
    List<String> alphabet =
        IntStream.range(0, COPIES * symbols.size()).mapToObj(Integer::toString).toList();
    int[] turn = {0};
    return stepping(
        TransitionModel.tabulate(
            states, actions, (from, action, to) -> problem.transitions[from][to]),
        MeasurementModel.fromWeights(
            states, alphabet, (state, z) -> problem.emissions[state][Integer.parseInt(z) / COPIES]),
        filter ->
            z -> {
              turn[0] = turn[0] * 1_103_515_245 + 12_345;
              filter.update(
                  actions.get(turn[0] >>> 28),
                  alphabet.get(z * COPIES + ((turn[0] >>> 16) & (COPIES - 1))));
            });
  }

  /** Makes the library's call sites megamorphic, as they are in a program with several models. */
  private static void stepOtherModels() {
    for (int size : new int[] {2, 3, 5, 8, 20, 60, 61}) {
      StateSpace<Integer> others = StateSpace.range(size);
      var chain =
          MarkovChain.fromWeights(
              others,
              (from, to) -> size < 60 ? 1 + to : (from + 1) % size == to ? 1 : (size - 60) * 1e-3);
      MeasurementModel<Integer, Integer> plain = (state, z) -> 1 + (state + z) % 3;
      for (var sensor :
          List.of(
              plain,
              MeasurementModel.fromWeights(others, List.of(0, 1), plain),
              MeasurementModel.<Integer, Integer>fromLog((state, z) -> -z * state * 1e-3))) {
        var filter = HmmFilter.of(Belief.uniform(others), chain, sensor);
        IntStream.range(0, 20_000).forEach(step -> filter.update(step & 1));
      }
    }
  }
}

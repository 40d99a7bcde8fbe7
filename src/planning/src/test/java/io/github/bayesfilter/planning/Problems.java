package io.github.bayesfilter.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.bayesfilter.BayesFilter;
import io.github.bayesfilter.Belief;
import io.github.bayesfilter.HiddenModel;
import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.TransitionModel;
import io.github.bayesfilter.planning.format.PomdpFormat;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.random.RandomGenerator;

/** Models for the tests. */
final class Problems {
  static final String TIGER_TEXT =
      """
      discount: 0.95
      values: reward
      states: left right
      actions: listen open-left open-right
      observations: left right
      start: 0.5 0.5
      T: * uniform
      T: listen identity
      O: * uniform
      O: listen
      0.85 0.15
      0.15 0.85
      R: * : * : * : * 10
      R: listen : * : * : * -1
      R: open-left : left : * : * -100
      R: open-right : right : * : * -100
      """;
  static final Pomdp<String, String, String> TIGER = PomdpFormat.parse(TIGER_TEXT);

  private Problems() {}

  static Path data(String name) {
    String folder = System.getProperty("bayesfilter.data");
    assumeTrue(folder != null, "set bayesfilter.data to test on public models");
    assertThat(Path.of(folder, "pomdp", name)).exists();
    return Path.of(folder, "pomdp", name);
  }

  /** Returns a small process with many zeros, whose rewards may be costs. */
  static Pomdp<Integer, Integer, Integer> random(int size, RandomGenerator random) {
    StateSpace<Integer> states = StateSpace.range(size);
    List<Integer> two = List.of(0, 1);
    List<Integer> seen = List.of(0, 1, 2);
    var motion =
        TransitionModel.fromWeights(
            states,
            two,
            (from, a, to) ->
                to == (from + a) % size || random.nextInt(size) == 0 ? random.nextDouble() : 0);
    var sensors =
        two.stream()
            .map(a ->
                MeasurementModel.of(
                    states,
                    seen,
                    random
                        .doubles(size)
                        .mapToObj(
                            p -> p < 0.3 ? new double[] {0, 0, 1} : new double[] {p, 1 - p, 0})
                        .toArray(double[][]::new)))
            .toList();
    double[] start = new double[size];
    random.ints(3, 0, size).forEach(s -> start[s]++);
    var pomdp =
        Pomdp.of(
            HiddenModel.withActionSensor(Belief.fromWeights(states, start), motion, sensors::get),
            seen);
    return random.nextBoolean()
        ? pomdp.withRewards((s, a) -> random.nextGaussian())
        : pomdp.withCosts((s, a) -> random.nextGaussian());
  }

  /** Tries every action after every history, or only those of a policy. */
  static <S, A, Z> double expectimax(
      Pomdp<S, A, Z> pomdp, BayesFilter<S, A, Z> filter, Policy<S, A> policy) {
    int step = (int) filter.steps();
    if (step == pomdp.horizon().orElseThrow()) {
      return 0;
    }
    DoubleSummaryStatistics values = new DoubleSummaryStatistics();
    for (A action :
        policy == null ? pomdp.actions() : List.of(policy.action(filter.belief(), step))) {
      double value = filter.belief().expectation(state -> pomdp.reward(state, action));
      for (Z observation : pomdp.observations()) {
        BayesFilter<S, A, Z> next = filter.copy();
        if (next.tryUpdate(action, observation)) {
          value += pomdp.discount().orElse(1) * next.evidence() * expectimax(pomdp, next, policy);
        }
      }
      values.accept(value);
    }
    return pomdp.minimises() ? values.getMin() : values.getMax();
  }
}

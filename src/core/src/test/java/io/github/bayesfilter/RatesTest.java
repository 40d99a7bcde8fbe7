package io.github.bayesfilter;

import static io.github.bayesfilter.Models.PERFECT;
import static io.github.bayesfilter.Models.START;
import static io.github.bayesfilter.Models.TWO;
import static io.github.bayesfilter.Models.condition;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("conformance")
class RatesTest {
  private static final MeasurementModel<Integer, Integer> BLIND = (state, z) -> 1;

  /**
   * A chain that leaves state i at the rate a and lands by a fixed distribution has a closed form.
   */
  @ParameterizedTest
  @ValueSource(ints = {2, 7, 40, 131})
  void matchesTheClosedFormAtAnyTime(int size) {
    SplittableRandom random = new SplittableRandom(size);
    double[] landing = Shape.POSITIVE.matrix(size, random)[0];
    StateSpace<Integer> states = StateSpace.range(size);
    var model =
        TransitionModel.fromRates(states, (from, to) -> from.equals(to) ? -9 : 3 * landing[to]);
    List<Double> times = List.of(0.0, 1e-200, 1e-7, 0.013, 0.5, 2.718, 1e9);
    List<double[][]> matrices = new ArrayList<>();
    for (double time : times) {
      double[][] matrix = new double[size][size];
      for (int i = 0; i < size; i++) {
        Arrays.setAll(matrix[i], to -> -Math.expm1(-3 * time) * landing[to]);
        matrix[i][i] += Math.exp(-3 * time);
      }
      matrices.add(matrix);
      Conformance.checkProducts(model.bind(states).of(time), matrix, random);
    }
    Conformance.checkEntries(model.bind(states).of(0.5), matrices.get(4));
    Conformance.checkFilter(states, model, times, matrices, 100, random);
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 300, 2_000})
  void countOfArrivalsIsPoissonFarIntoItsTail(int size) {
    StateSpace<Integer> counts = StateSpace.range(size);
    var arrivals =
        TransitionModel.fromSparseRates(
            counts, (from, to) -> to.accept(Math.min(size - 1, from + 1), 2));
    var filter = BayesFilter.of(Belief.certain(counts, 0), arrivals, BLIND);
    List.of(0.001, 0.249, 1.25).forEach(filter::predict);
    double log = -3;
    for (int k = 0; k < size - 1; k++) {
      Reference.assertLog(filter.logProbability(k), log, k + " arrivals");
      log += Math.log(3.0 / (k + 1));
    }
  }

  @Test
  void survivalStaysPossibleAndRatesMayDifferByFar() {
    var decay = TransitionModel.fromRates(TWO, (from, to) -> from == 0 ? 1 : 0);
    var filter = BayesFilter.of(Belief.certain(TWO, 0), decay, PERFECT);
    filter.update(1e6, 0);
    Reference.assertLog(filter.logLikelihood(), -1e6, "survival");
    var stiff = TransitionModel.fromRates(TWO, (from, to) -> from == 0 ? 1e6 : 1e-9);
    assertThat(stiff.probability(1, 1e5, 0)).isCloseTo(1e-15, withinPercentage(1e-7));
  }

  @Test
  void badRatesAndTimesAreRefused() {
    assertThatThrownBy(() -> TransitionModel.fromRates(TWO, (from, to) -> -1))
        .hasMessageContaining("Rates from state 0: the entry for 1 is -1.0");
    var filter = BayesFilter.of(START, TransitionModel.fromRates(TWO, (from, to) -> from), BLIND);
    var before = condition(filter);
    for (double time : new double[] {-1, Double.NaN, Double.POSITIVE_INFINITY, 1e15}) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> filter.predict(time))
          .withMessageContaining("elapsed time");
    }
    assertThat(condition(filter)).isEqualTo(before);
    Reference.assertLog(filter.forecast(1e14, 1).logProbability(1), -1e14, "the longest times");
    StateSpace<Integer> many = StateSpace.range(600);
    var large = TransitionModel.fromRates(many, (from, to) -> to == from + 1 ? 1 : 0).bind(many);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> large.of(1e9))
        .withMessageContaining("10^7");
  }

  @Test
  void aStiffChainThatDecaysTakesAnyTime() {
    StateSpace<Integer> states = StateSpace.range(3);
    var motion =
        TransitionModel.fromRates(
            states, (from, to) -> to != from + 1 ? 0 : from == 0 ? 1e6 : 1e-5);
    Belief<Integer> later =
        BayesFilter.<Integer, Double, Double>of(Belief.certain(states, 0), motion, (state, z) -> 1)
            .forecast(86_400.0, 1);
    Reference.assertLogs(
        later.logProbabilities(),
        new double[] {-8.64e10, -0.864, Math.log(-Math.expm1(-0.864))},
        "after a day");
  }
}

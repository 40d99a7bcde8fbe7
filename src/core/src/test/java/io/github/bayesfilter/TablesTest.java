package io.github.bayesfilter;

import static io.github.bayesfilter.Models.CHAIN;
import static io.github.bayesfilter.Models.DOORS;
import static io.github.bayesfilter.Models.EXACT;
import static io.github.bayesfilter.Models.MOTION;
import static io.github.bayesfilter.Models.PERFECT;
import static io.github.bayesfilter.Models.STAY;
import static io.github.bayesfilter.Models.TWO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.bayesfilter.Models.Act;
import io.github.bayesfilter.Models.Door;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TablesTest {
  @ParameterizedTest
  @CsvSource({
    "0.6, 0.3, sum to 0.89999",
    "0.5, 0.50002, sum to 1.00002",
    "1.2, -0.2, entry for 1 is -0.2",
    "NaN, 1, entry for 0 is NaN",
    "0, Infinity, entry for 1 is Infinity",
    "0, 0, sum to 0.0"
  })
  void badRowIsRefusedByName(double a, double b, String cause) {
    double[][] rows = {{0.5, 0.5}, {a, b}};
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TransitionModel.of(TWO, List.of("push"), rows))
        .withMessageContainingAll("from state 1 under action push", cause, "expected");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> MeasurementModel.of(TWO, List.of(0, 1), rows))
        .withMessageContainingAll("in state 1", cause);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Belief.of(TWO, a, b))
        .withMessageContaining(cause);
  }

  @Test
  void rowsNearOneAreRenormalisedAndArraysCopied() {
    double[][] rows = {{0.7, 0.2, 0.1}, {0.33333, 0.33333, 0.33333}, {0, 0, 1}};
    StateSpace<Integer> three = StateSpace.range(3);
    var chain = MarkovChain.of(three, rows);
    var sensor = MeasurementModel.of(three, three.asList(), rows);
    rows[1][0] = 9;
    assertThat(chain.probability(0, 2)).isCloseTo(0.1, EXACT);
    assertThat(chain.probability(1, 0)).isCloseTo(1.0 / 3, EXACT);
    assertThat(sensor.likelihood(1, 0)).isCloseTo(1.0 / 3, EXACT);
  }

  @Test
  void rawWeightsHaveTheirOwnFactories() {
    assertThat(MarkovChain.fromWeights(TWO, (from, to) -> 1 + 2 * to).probability(0, 1))
        .isEqualTo(0.75);
    assertThat(MarkovChain.fromWeights(TWO, (from, to) -> Double.MAX_VALUE).probability(0, 1))
        .isEqualTo(0.5);
    assertThatThrownBy(() -> MarkovChain.fromWeights(TWO, (from, to) -> from))
        .hasMessageContaining("from state 0: all weights are 0");
    var densities = MeasurementModel.fromWeights(TWO, List.of("z"), (state, z) -> 3 + state);
    assertThat(densities.likelihood(1, "z")).isEqualTo(4);
  }

  @Test
  void wrongSizesAndDuplicatesAreRefused() {
    assertThatThrownBy(() -> MarkovChain.of(TWO, new double[][] {{1, 0}, {1}}))
        .hasMessageContaining("from state 1: got 1 entries; expected 2");
    assertThatThrownBy(() -> MeasurementModel.of(TWO, List.of("z"), new double[][] {{1}}))
        .hasMessageContaining("got 1 entries; expected 2");
    assertThatThrownBy(() -> StateSpace.of(List.of("a", "b", "a")))
        .hasMessage("Duplicate state a, at positions 0 and 2");
    assertThatThrownBy(() -> StateSpace.of(List.of())).hasMessageContaining("at least one");
    var builder = TransitionModel.builder(DOORS, List.of(Act.values())).stay(Act.DO_NOTHING);
    assertThatThrownBy(builder::build).hasMessageContaining("OPEN under action PUSH");
    assertThatThrownBy(() ->
            MarkovChain.of(
                TransitionModel.of(TWO, List.of("a"), new double[][] {{1, 0}, {0, 1}}), "b"))
        .hasMessageContaining("Unknown action b");
    assertThatThrownBy(() -> builder.set(Door.OPEN, Act.DO_NOTHING, Door.OPEN, 1))
        .hasMessageContaining("set twice");
  }

  @Test
  void badSuccessorsAreRefusedByName() {
    assertThatThrownBy(() -> MarkovChain.fromSuccessors(TWO, (from, to) -> to.accept(from + 1, 1)))
        .hasMessage("Transitions from state 1: 2 is not one of the states [0, 1]");
    assertThatThrownBy(() -> MarkovChain.fromSuccessors(TWO, (from, to) -> {}))
        .hasMessageContaining("from state 0: the entries sum to 0.0");
    assertThatThrownBy(() -> MarkovChain.fromSuccessors(TWO, (from, to) -> to.accept(1, -1)))
        .hasMessageContaining("entry for 1 is -1.0");
  }

  @Test
  void computedSpaceChecksItsInverse() {
    IntFunction<List<Integer>> pair = i -> List.of(i / 10, i % 10);
    var space = StateSpace.computed(100, pair, p -> 10 * p.get(0) + p.get(1));
    assertThat(space.indexOf(List.of(1, 2))).isEqualTo(12);
    assertThat(space.contains(List.of(0, 12))).isFalse();
    assertThatThrownBy(() -> StateSpace.computed(100, pair, p -> 10 * p.get(1) + p.get(0)))
        .hasMessage("State [0, 1] is at index 1, but the inverse gives 10");
  }

  @Test
  void sizesPastTheLimitsAreRefusedBeforeAnyWork() {
    StateSpace<Integer> million = StateSpace.range(1_000_000);
    assertThatThrownBy(() -> StateSpace.range(Integer.MAX_VALUE)).hasMessageContaining("limit");
    assertThatThrownBy(() -> StateSpace.product(million, million, List::of))
        .hasMessageContaining("1,000,000,000,000");
    assertThatThrownBy(() -> MarkovChain.tabulate(million, STAY)).hasMessageContaining("131,072");
    assertThatThrownBy(() -> MeasurementModel.tabulate(million, million.asList(), PERFECT))
        .hasMessageContaining("limit");
  }

  @Test
  void stationaryDistributionOfKnownChains() {
    assertThat(CHAIN.stationary(TWO).probability(0)).isCloseTo(4.0 / 7, EXACT);
    assertThat(MOTION.stationary(DOORS, Act.PUSH)).isEqualTo(Belief.certain(DOORS, Door.OPEN));
    MarkovChain<Integer> periodic = (from, to) -> from.equals(to) ? 0 : 1;
    assertThat(periodic.stationary(TWO).probability(0)).isCloseTo(0.5, EXACT);
    assertThatThrownBy(() -> STAY.stationary(TWO)).hasMessageContaining("not unique");
    // A queue that is nine times as likely to shrink as to grow has geometric lengths.
    MarkovChain<Integer> queue =
        (from, to) -> to == Math.max(0, from - 1) ? 0.9 : to == Math.min(499, from + 1) ? 0.1 : 0;
    Belief<Integer> lengths = queue.stationary(StateSpace.range(500));
    Reference.assertLog(lengths.logProbability(499), Math.log(8.0 / 9) - 499 * Math.log(9), "tail");
  }

  @ParameterizedTest
  @EnumSource(
      names = {"IDENTITY", "SOME_FLOORS"},
      mode = EnumSource.Mode.EXCLUDE)
  void stationaryDistributionIsUnchangedByAStep(Shape shape) {
    double[][] matrix = shape.matrix(6, new SplittableRandom(3));
    StateSpace<Integer> states = StateSpace.range(6);
    double[] logs = MarkovChain.of(states, matrix).stationary(states).logProbabilities();
    Reference.assertLogs(logs, Reference.forward(logs, Reference.log(matrix)), shape);
  }
}

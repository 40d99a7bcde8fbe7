package io.github.bayesfilter;

import static io.github.bayesfilter.Models.CAMERA;
import static io.github.bayesfilter.Models.CHAIN;
import static io.github.bayesfilter.Models.DOORS;
import static io.github.bayesfilter.Models.EXACT;
import static io.github.bayesfilter.Models.MOTION;
import static io.github.bayesfilter.Models.PERFECT;
import static io.github.bayesfilter.Models.PRINTED;
import static io.github.bayesfilter.Models.START;
import static io.github.bayesfilter.Models.SYMBOLS;
import static io.github.bayesfilter.Models.TWO;
import static io.github.bayesfilter.Models.condition;
import static io.github.bayesfilter.Models.door;
import static io.github.bayesfilter.Models.hmm;
import static io.github.bayesfilter.Models.random;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.github.bayesfilter.Models.Act;
import io.github.bayesfilter.Models.Door;
import io.github.bayesfilter.Models.Sense;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BayesFilterTest {
  private static final MeasurementModel<Integer, Double> GAUSSIAN =
      MeasurementModel.fromLog(
          (mean, z) -> -0.5 * ((z - mean) * (z - mean) + Math.log(2 * Math.PI)));

  @Test
  void doorWorldMatchesTheBook() {
    var filter = door();
    filter.update(Act.DO_NOTHING, Sense.OPEN);
    assertThat(filter.predicted().probability(Door.OPEN)).isCloseTo(0.5, EXACT);
    assertThat(1 / filter.evidence()).isCloseTo(2.5, EXACT);
    assertThat(filter.belief().probability(Door.OPEN)).isCloseTo(0.75, EXACT);
    filter.predict(Act.PUSH);
    assertThat(filter.evidence()).isEqualTo(1);
    filter.correct(Sense.OPEN);
    assertThat(filter.predicted().probability(Door.OPEN)).isCloseTo(0.95, EXACT);
    assertThat(filter.evidence()).isCloseTo(0.58, EXACT);
    assertThat(filter.probability(Door.OPEN)).isCloseTo(57.0 / 58, EXACT);
    assertThat(filter.mostLikely()).isEqualTo(Door.OPEN);
    assertThat(filter).hasToString("step 2: {OPEN=0.9828, CLOSED=0.01724}");
  }

  @Test
  void withoutActionsThePriorIsAtTheFirstObservation() {
    var filter = hmm();
    filter.update(0);
    assertThat(filter.probability(0)).isCloseTo(0.8709677, PRINTED);
    assertThat(filter.evidence()).isCloseTo(0.62, EXACT);
    filter.update(1);
    assertThat(filter.probability(0)).isCloseTo(0.1961722, PRINTED);
    filter.update(1);
    assertThat(filter.probability(0)).isCloseTo(0.0958329, PRINTED);
    assertThat(Math.exp(filter.logLikelihood())).isCloseTo(0.10007, EXACT);
    assertThat(filter.steps()).isEqualTo(3);
  }

  @Test
  void missingObservationOnlyPredicts() {
    var filter = hmm();
    Arrays.asList(0, null, 1).forEach(filter::update);
    assertThat(filter.probability(0)).isCloseTo(0.1570038, PRINTED);
    assertThat(Math.exp(filter.logLikelihood())).isCloseTo(0.2363, EXACT);
  }

  @Test
  void missingFirstObservationUsesUpThePrior() {
    var filter = hmm();
    filter.update(null);
    assertThat(filter.belief()).isEqualTo(START);
    filter.update(null);
    assertThat(filter.probability(0)).isCloseTo(0.58, EXACT);
  }

  @Test
  void everyWayToSkipTheFirstObservationAgrees() {
    List<Consumer<HmmFilter<Integer, Integer>>> ways =
        List.of(
            f -> f.update(null),
            f -> f.correct(null),
            f -> f.correct(PERFECT, null),
            f -> f.indexed().correct(IndexedFilter.MISSING));
    for (var way : ways) {
      var filter = HmmFilter.of(Belief.certain(TWO, 0), CHAIN, SYMBOLS);
      way.accept(filter);
      filter.update(1);
      assertThat(filter.evidence()).isCloseTo(0.31, EXACT);
    }
  }

  @Test
  void onlyAChainSkipsItsFirstTransitionAndThatIsNeverRead() {
    var table = TransitionModel.tabulate(TWO, List.of(NoAction.NONE), CHAIN::probability);
    var filter = BayesFilter.of(Belief.certain(TWO, 0), table, SYMBOLS);
    filter.update(NoAction.NONE, 1);
    assertThat(filter.evidence()).isCloseTo(0.31, EXACT);
    var unread = HmmFilter.of(START, (from, to) -> Double.NaN, SYMBOLS);
    assertThat(unread.tryUpdate(0)).isTrue();
  }

  @Test
  void rowsAreTheStatesMovedFrom() {
    var filter = HmmFilter.of(Belief.certain(TWO, 0), CHAIN, SYMBOLS);
    filter.predict();
    assertThat(filter.belief().probabilities()).containsExactly(new double[] {0.7, 0.3}, EXACT);
  }

  @Test
  void sensorsCombineInEitherOrderOrAsOne() {
    record Both(Integer symbol, Double level) {}
    var first = HmmFilter.of(Belief.uniform(TWO), CHAIN, SYMBOLS);
    var second = first.copy();
    first.correct(0);
    first.correct(GAUSSIAN, 0.0);
    second.correct(GAUSSIAN, 0.0);
    second.correct(0);
    var joined = SYMBOLS.reading(Both::symbol).and(GAUSSIAN.reading(Both::level));
    var third = HmmFilter.of(Belief.uniform(TWO), CHAIN, joined);
    var fourth = third.copy();
    third.update(new Both(0, 0.0));
    fourth.correct(new Both(null, 0.0));
    fourth.correct(new Both(0, null));
    for (var filter : List.of(first, second, third, fourth)) {
      assertThat(filter.probability(0)).isCloseTo(0.8812245, PRINTED);
      assertThat(filter.evidence()).isCloseTo(0.2037211, PRINTED);
    }
    assertThat(joined.likelihood(1, new Both(0, null))).isCloseTo(0.2, EXACT);
  }

  @Test
  void sensorMayDependOnTheLastAction() {
    MeasurementModel<Door, Sense> blind = (door, sense) -> 0.5;
    var filter =
        BayesFilter.withActionSensor(
            Belief.uniform(DOORS), MOTION, act -> act == Act.PUSH ? blind : CAMERA);
    assertThatIllegalStateException().isThrownBy(() -> filter.correct(Sense.OPEN));
    filter.update(Act.DO_NOTHING, Sense.OPEN);
    assertThat(filter.probability(Door.OPEN)).isCloseTo(0.75, EXACT);
    filter.predict(Act.PUSH);
    var copy = filter.copy();
    copy.correct(Sense.CLOSED);
    assertThat(copy.probability(Door.OPEN)).isCloseTo(0.95, EXACT);
    filter.indexed().update(0, IndexedFilter.MISSING);
    filter.correct(Sense.OPEN);
    assertThat(filter.probability(Door.OPEN)).isCloseTo(57.0 / 58, EXACT);
  }

  @Test
  void lambdasAreCalledAfreshEachStep() {
    AtomicInteger target = new AtomicInteger();
    TransitionModel<Integer, String> jump = (from, action, to) -> to == target.get() ? 1 : 0;
    MeasurementModel<Integer, double[]> reused = (state, array) -> array[state];
    var filter = BayesFilter.of(Belief.uniform(TWO), jump, reused);
    double[] array = {0.5, 0.25};
    filter.update("go", array);
    target.set(1);
    array[1] = 0.125;
    filter.update("go", array);
    assertThat(filter.mostLikely()).isEqualTo(1);
    assertThat(filter.logLikelihood()).isCloseTo(Math.log(0.5 * 0.125), EXACT);
  }

  @Test
  void indicesAndArraysAgreeWithObjects() {
    var typed = door();
    typed.update(Act.PUSH, Sense.CLOSED);
    List<Consumer<IndexedFilter>> ways =
        List.of(
            view -> view.update(1, 1),
            view -> view.updateWithLikelihoods(1, new double[] {0.4, 0.8}),
            view -> view.updateWithLogLikelihoods(1, Reference.log(new double[] {0.4, 0.8})),
            view -> {
              view.predict(1);
              view.correct(1);
            },
            view -> {
              view.update(1, IndexedFilter.MISSING);
              view.correctWithLikelihoods(new double[] {0.4, 0.8});
            });
    for (var way : ways) {
      var filter = door();
      way.accept(filter.indexed());
      double[] read = new double[2];
      filter.indexed().copyProbabilities(read);
      assertThat(read).containsExactly(typed.belief().probabilities(), EXACT);
      assertThat(filter.logLikelihood()).isCloseTo(typed.logLikelihood(), EXACT);
    }
  }

  @Test
  void forecastsAndScoresLeaveTheFilterAlone() {
    var filter = hmm();
    assertThat(filter.score(List.of(0, 1, 1))).isCloseTo(Math.log(0.10007), EXACT);
    assertThat(filter.score(List.of())).isZero();
    filter.update(0);
    var before = condition(filter);
    double next = 0.4 + 0.3 * 27 / 31;
    assertThat(filter.forecast(0)).isEqualTo(filter.belief());
    assertThat(filter.forecast(2).probability(0)).isCloseTo(0.4 + 0.3 * next, EXACT);
    assertThat(SYMBOLS.expectedObservation(filter.forecast(1)).probability(0))
        .isCloseTo(0.2 + 0.7 * next, EXACT);
    assertThat(filter.score(List.of(1, 1))).isCloseTo(Math.log(0.10007 / 0.62), EXACT);
    assertThat(condition(filter)).isEqualTo(before);
  }

  @Test
  void snapshotsAndCopiesAreIndependentAndResetForgets() {
    var filter = door();
    filter.update(Act.DO_NOTHING, Sense.OPEN);
    Belief<Door> snapshot = filter.belief();
    var copy = filter.copy();
    var before = condition(filter);
    filter.update(Act.PUSH, Sense.OPEN);
    assertThat(snapshot.probability(Door.OPEN)).isCloseTo(0.75, EXACT);
    assertThat(condition(copy)).isEqualTo(before);
    filter.reset();
    assertThat(condition(filter)).isEqualTo(condition(door()));
  }

  @ParameterizedTest
  @EnumSource
  void resumedFilterCarriesOnToTheBit(Shape shape) {
    var unbroken = random(shape, 9);
    var resumed = random(shape, 9);
    for (int step = 0; step < 3_000; step++) {
      if (step % 701 == 700) {
        var checkpoint = resumed.checkpoint();
        resumed = random(shape, 9);
        resumed.resume(checkpoint);
        assertThat(condition(resumed)).isEqualTo(condition(unbroken));
        unbroken.correct(1);
        resumed.correct(1);
        assertThat(condition(resumed)).isEqualTo(condition(unbroken));
      }
      unbroken.update(0, step / 1_000);
      resumed.update(0, step / 1_000);
      assertThat(condition(resumed)).isEqualTo(condition(unbroken));
    }
  }

  @Test
  void resumesUnderARetrainedModelWithItsStatesInAnotherOrder() {
    var old = hmm();
    old.update(0);
    StateSpace<Integer> reversed = StateSpace.of(List.of(1, 0));
    var filter = HmmFilter.of(Belief.uniform(reversed), CHAIN::probability, SYMBOLS::likelihood);
    filter.resume(old.checkpoint());
    filter.update(1);
    assertThat(filter.probability(0)).isCloseTo(0.1961722, PRINTED);
    assertThat(filter.logLikelihood()).isCloseTo(Math.log(0.209), EXACT);
    filter.resume(old.belief());
    filter.update(1);
    assertThat(filter.probability(0)).isCloseTo(0.1961722, PRINTED);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> filter.resume(Belief.uniform(StateSpace.range(3))))
        .withMessageContaining("[0, 1, 2]");
  }
}

package io.github.bayesfilter;

import static io.github.bayesfilter.Models.CHAIN;
import static io.github.bayesfilter.Models.PERFECT;
import static io.github.bayesfilter.Models.PRINTED;
import static io.github.bayesfilter.Models.START;
import static io.github.bayesfilter.Models.STAY;
import static io.github.bayesfilter.Models.SYMBOLS;
import static io.github.bayesfilter.Models.TWO;
import static io.github.bayesfilter.Models.condition;
import static io.github.bayesfilter.Models.hmm;
import static io.github.bayesfilter.Models.random;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A call that fails says why, and changes nothing. */
class FailureTest {
  @Test
  void impossibleObservationIsReportedAndHarmsNothing() {
    var filter = HmmFilter.of(Belief.certain(TWO, 0), STAY, PERFECT);
    assertThatThrownBy(() -> filter.update(1)).hasMessageContaining("observation 1 at step 1");
    filter.update(0);
    var before = condition(filter);
    assertThatExceptionOfType(ImpossibleObservationException.class)
        .isThrownBy(() -> filter.update(1))
        .satisfies(e -> assertThat(List.of(e.observation(), e.step())).containsExactly("1", 2L));
    assertThatThrownBy(() -> filter.correct(1)).hasMessageContaining("at step 1");
    assertThatThrownBy(() -> filter.indexed().correctWithLikelihoods(new double[] {0, 1}))
        .isInstanceOf(ImpossibleObservationException.class)
        .hasMessageContaining("[0.0, 1.0]");
    assertThat(filter.tryUpdate(1)).isFalse();
    assertThat(filter.tryCorrect(1)).isFalse();
    assertThat(filter.score(List.of(0, 1))).isEqualTo(Double.NEGATIVE_INFINITY);
    assertThat(condition(filter)).isEqualTo(before);
    assertThat(filter.tryUpdate(0)).isTrue();
  }

  @Test
  void failedUpdateUndoesItsPrediction() {
    var filter = hmm();
    filter.update(0);
    var before = condition(filter);
    assertThatThrownBy(() -> filter.indexed().updateWithLikelihoods(0, new double[2]))
        .isInstanceOf(ImpossibleObservationException.class);
    assertThatThrownBy(() -> filter.update(7)).hasMessage("Unknown observation 7; expected [0, 1]");
    assertThatThrownBy(() -> filter.indexed().update(0, 2)).hasMessageContaining("index is 2");
    assertThatThrownBy(() -> filter.indexed().update(1, 0)).hasMessageContaining("action index");
    assertThatThrownBy(() -> filter.indexed().updateWithLikelihoods(0, new double[3]))
        .hasMessageContaining("got 3 entries; expected 2");
    assertThat(condition(filter)).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, -0.25, Double.POSITIVE_INFINITY, 0})
  void modelMayFailAtAnyCall(double bad) {
    AtomicInteger fuse = new AtomicInteger(-1);
    DoubleUnaryOperator burn =
        good -> fuse.decrementAndGet() != 0 ? good : bad == 0 ? 1 / fuse.get() : bad;
    var filter =
        HmmFilter.of(
            START,
            (from, to) -> burn.applyAsDouble(CHAIN.probability(from, to)),
            (Integer state, Integer z) -> burn.applyAsDouble(SYMBOLS.likelihood(state, z)));
    filter.update(0);
    var before = condition(filter);
    for (int call = 1; call <= 6; call++) {
      fuse.set(call);
      assertThatThrownBy(() -> filter.update(1))
          .hasMessageContaining(bad == 0 ? "by zero" : "is " + bad + "; expected");
      assertThat(condition(filter)).isEqualTo(before);
    }
    filter.update(1);
    assertThat(filter.probability(0)).isCloseTo(0.1961722, PRINTED);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 8, 9, 40})
  void badLikelihoodIsFoundAtEveryPosition(int size) {
    IndexedFilter view = random(Shape.POSITIVE, size).indexed();
    for (int i = 0; i < size; i++) {
      for (double bad : new double[] {Double.NaN, Double.POSITIVE_INFINITY}) {
        double[] values = new double[size];
        values[i] = bad;
        String message = "the entry for state " + i + " is " + bad;
        assertThatThrownBy(() -> view.correctWithLikelihoods(values)).hasMessageContaining(message);
        assertThatThrownBy(() -> view.correctWithLogLikelihoods(values))
            .hasMessageContaining(message);
      }
    }
  }

  @Test
  void negativeZeroIsZero() {
    var filter = hmm();
    filter.indexed().correctWithLikelihoods(new double[] {-0.0, 1});
    assertThat(filter.belief()).isEqualTo(Belief.certain(TWO, 1));
  }

  @Test
  void modelsOverOtherStatesAreRefused() {
    Belief<Integer> reversed = Belief.uniform(StateSpace.of(List.of(1, 0)));
    assertThatThrownBy(() -> HmmFilter.of(reversed, CHAIN, PERFECT))
        .hasMessageContaining("transition model is over the states [0, 1]; expected [1, 0]");
    assertThatThrownBy(() -> HmmFilter.of(reversed, STAY, SYMBOLS.and(PERFECT)))
        .hasMessageContaining("measurement model is over the states [0, 1]");
  }
}

package io.github.bayesfilter;

import static io.github.bayesfilter.Models.DOORS;
import static io.github.bayesfilter.Models.EXACT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.bayesfilter.Models.Door;
import io.github.bayesfilter.engine.Weights;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class BeliefTest {
  private static final StateSpace<String> LETTERS = StateSpace.of(List.of("a", "b", "c", "d"));
  private static final Belief<String> BELIEF = Belief.of(LETTERS, 0.25, 0.5, 0, 0.25);
  private static final Belief<String> DEEP = Belief.fromLogWeights(LETTERS, -3000, 0, -2000, -2500);

  @Test
  void informationMeasures() {
    Belief<String> uniform = Belief.uniform(LETTERS);
    assertThat(BELIEF.entropy()).isCloseTo(1.5 * Math.log(2), EXACT);
    assertThat(Belief.certain(LETTERS, "a").entropy()).isZero();
    assertThat(BELIEF.crossEntropyBits("a")).isCloseTo(2, EXACT);
    assertThat(BELIEF.crossEntropyBits("c")).isInfinite();
    assertThat(uniform.crossEntropyBits(BELIEF)).isCloseTo(2, EXACT);
    assertThat(BELIEF.klDivergence(uniform)).isCloseTo(0.5 * Math.log(2), EXACT);
    assertThat(uniform.klDivergence(BELIEF)).isInfinite();
    assertThat(DEEP.klDivergence(BELIEF)).isInfinite();
    assertThat(BELIEF.klDivergence(DEEP)).isCloseTo(1375 - BELIEF.entropy(), within(1e-9));
  }

  @Test
  void rankingBreaksTiesByOrderAndSeesBelowTheRangeOfADouble() {
    assertThat(BELIEF.top(3)).containsExactly("b", "a", "d");
    assertThat(BELIEF.top(0)).isEmpty();
    assertThat(DEEP.top(9)).containsExactly("b", "c", "d", "a");
    assertThat(Belief.uniform(StateSpace.range(99)).mostLikely()).isZero();
  }

  @Test
  void eventsExpectationsAndMarginalsOfCompoundStates() {
    record Room(Door door, int people) {}
    var rooms = StateSpace.product(DOORS, StateSpace.range(3), Room::new);
    var belief = Belief.fromWeights(rooms, 1, 2, 3, 4, 5, 5);
    assertThat(belief.probability(new Room(Door.CLOSED, 0))).isCloseTo(0.2, EXACT);
    assertThat(belief.probabilityThat(room -> room.people() > 0)).isCloseTo(0.75, EXACT);
    assertThat(belief.expectation(Room::people)).isCloseTo(1.15, EXACT);
    assertThat(belief.marginal(Room::door).probability(Door.OPEN)).isCloseTo(0.3, EXACT);
    assertThat(DEEP.marginal("b"::equals).logProbability(false)).isCloseTo(-2000, within(1e-9));
  }

  @Test
  void samplesFollowTheBeliefAndNeverHitAZero() {
    SplittableRandom random = new SplittableRandom(1);
    double[] shares = new double[4];
    for (int i = 0; i < 40_000; i++) {
      shares[LETTERS.indexOf(BELIEF.sample(random))] += 1.0 / 40_000;
    }
    assertThat(shares).containsExactly(BELIEF.probabilities(), within(0.01));
    assertThat(shares[2]).isZero();
    assertThat(Belief.of(LETTERS, 0.1, 0.2, 0.7, 0).sample(() -> -1L)).isEqualTo("c");
    assertThat(Belief.certain(LETTERS, "d").sample(() -> 0L)).isEqualTo("d");
  }

  @Test
  void textIsShortAndShowsTinyProbabilities() {
    assertThat(BELIEF).hasToString("{a=0.2500, b=0.5000, c=0, d=0.2500}");
    assertThat(DEEP.toString()).contains("a=exp(-3000.00)");
    assertThat(Belief.certain(StateSpace.range(1_000_000), 7).toString())
        .startsWith("{7=1.000, 0=0,")
        .endsWith("1000000 in all}");
  }

  @Test
  void weightsMayBeTheirOwnFactorAndIgnoreTheirPadding() {
    Weights deep = DEEP.weights().copy();
    deep.setProduct(BELIEF.weights(), deep).setProduct(deep, deep);
    assertThat(deep.logProbability(0)).isCloseTo(-6000 - Math.log(4), within(1e-9));
    Arrays.fill(deep.buffer(), 1);
    assertThat(deep.set(deep.buffer()).probability(0)).isEqualTo(0.25);
  }

  @Test
  void beliefsAreImmutable() {
    assertThatIllegalStateException().isThrownBy(() -> BELIEF.weights().buffer());
    assertThatThrownBy(() -> BELIEF.probability("z")).hasMessageStartingWith("Unknown state z");
  }
}

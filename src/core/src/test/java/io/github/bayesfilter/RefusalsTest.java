package io.github.bayesfilter;

import static io.github.bayesfilter.Models.CHAIN;
import static io.github.bayesfilter.Models.START;
import static io.github.bayesfilter.Models.SYMBOLS;
import static io.github.bayesfilter.Models.TWO;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.grid.Axis;
import io.github.bayesfilter.grid.Grid;
import io.github.bayesfilter.grid.GridMotion;
import io.github.bayesfilter.particle.ParticleFilter;
import io.github.bayesfilter.particle.VectorParticleFilter;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Each check on a size, a count or a state space, by what it says. */
class RefusalsTest {
  private static final StateSpace<Integer> THREE = StateSpace.range(3);
  private static final HiddenModel<Integer, NoAction, Integer> MODEL =
      HiddenModel.of(START, CHAIN, SYMBOLS);
  private static final Axis X = Axis.walled("x", 0, 1, 4);

  private static void refuses(String message, Runnable call) {
    assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(message);
  }

  @Test
  void wrongLengths() {
    refuses("one for each state", () -> Belief.fromWeights(TWO, 1, 2, 3));
    refuses("one for each axis", () -> Grid.of(X).cellAt(0.1, 0.2));
    refuses(
        "one for each observation",
        () -> MeasurementModel.of(TWO, List.of(0, 1), new double[][] {{1, 0}, {1, 0, 0}}));
    refuses(
        "one for each action",
        () -> TransitionModel.of(TWO, List.of(0, 1), new double[][] {{1, 0}, {0, 1}}));
    refuses("one for each observation", () -> Sequence.of(List.of(1), List.of(1, 2)));
    refuses("one for each step", () -> new Trajectory<>(List.of(0), Sequence.of(List.of(1, 2))));
    refuses("one for each state", () -> new Weights(2).copyFrom(new Weights(3)));
    refuses("one for each state", () -> new Weights(2).setProduct(new Weights(2), new Weights(3)));
    refuses(
        "Actions", () -> FilterBank.of(2, START, CHAIN, SYMBOLS).update(new int[1], new int[2]));
    refuses(
        "action index of filter 1",
        () -> FilterBank.of(2, START, CHAIN, SYMBOLS).update(new int[] {0, 1}, new int[2]));
    refuses("sum to", () -> GridMotion.builder(Grid.of(X)).kernel(X, 0.1, 0.1, 0.1));
  }

  @Test
  void otherStates() {
    MeasurementModel<Integer, Integer> any = (state, z) -> 1;
    MarkovChain<Integer> mixing = (from, to) -> 1 / 3.0;
    for (var sensor : List.of(SYMBOLS, any.and(SYMBOLS), SYMBOLS.<Integer>reading(z -> z))) {
      refuses("is over the states", () -> HiddenModel.of(Belief.uniform(THREE), mixing, sensor));
    }
    refuses(
        "is over the states", () -> TransitionModel.fromRates(TWO, (from, to) -> 1).bind(THREE));
  }

  @Test
  void badCountsAndLimits() {
    SplittableRandom random = new SplittableRandom(1);
    refuses("count is -1", () -> MODEL.samplePaths(Sequence.of(List.of(0)), -1, random));
    refuses("steps is -1", () -> MODEL.simulate(-1, random));
    refuses("length is -1", () -> Sequence.computed(-1, step -> 0));
    refuses(
        "needs", () -> MODEL.samplePaths(Sequence.computed(1 << 20, step -> 0), 1 << 30, random));
    refuses(
        "count is 0",
        () ->
            ParticleFilter.<Integer, Integer, Integer>of(
                0, r -> 0, (s, a, r) -> s, (s, z) -> 1, random));
    refuses(
        "dimension is 0",
        () ->
            VectorParticleFilter.<Integer, Integer>ofVectors(
                5, r -> new double[0], (s, a, r) -> {}, (s, z) -> 1, random));
    refuses("Too many filters", () -> FilterBank.of(Integer.MAX_VALUE, START, CHAIN, SYMBOLS));
    StateSpace<Integer> many = StateSpace.range(200_000);
    MarkovChain<Integer> still = (from, to) -> from.equals(to) ? 1 : 0;
    refuses("pair by pair", () -> still.bind(many));
    refuses("pair by pair", () -> TransitionModel.fromRates(many, (from, to) -> 0));
    refuses("stationary", () -> still.stationary(StateSpace.range(5_000)));
  }
}

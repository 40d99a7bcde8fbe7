package io.github.bayesfilter.planning;

import static io.github.bayesfilter.planning.Problems.TIGER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.TransitionModel;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PomcpTest {
  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4, 5})
  void nearsTheBestValueWithExactBeliefsAndWithParticles(int size) {
    var pomdp = Problems.random(size, new SplittableRandom(size)).withDiscount(1).withHorizon(3);
    var world = pomdp.simulation();
    double best = Problems.expectimax(pomdp, pomdp.model().filter(), null);
    Evaluation result =
        Evaluation.of(
            world,
            random ->
                Pomcp.of(
                    world,
                    size % 2 == 0
                        ? Tracker.exact(pomdp.model().filter())
                        : ParticleTracker.of(world, 300, random),
                    random),
            400,
            9,
            new SplittableRandom(1));
    assertThat(result.mean()).isCloseTo(best, within(3 * result.standardError() + 0.03));
  }

  @Test
  void keepsTheBranchThatCameTrueAndObeysItsBudget() {
    var world = TIGER.withHorizon(3).simulation();
    var planner =
        Pomcp.of(world, Tracker.exact(TIGER.model().filter()), new SplittableRandom(1))
            .simulations(5_000);
    assertThat(planner.act()).isEqualTo("listen");
    planner.observe("listen", "left");
    int reused = planner.treeSimulations();
    assertThat(reused).isGreaterThan(1_000);
    planner.timeLimit(Duration.ZERO).act();
    assertThat(planner.treeSimulations())
        .isEqualTo(reused + planner.lastSimulations())
        .isLessThan(reused + 10);
  }

  @Test
  void particlesRecoverFromASurprise() {
    StateSpace<Integer> states = StateSpace.range(20);
    var still =
        TransitionModel.tabulate(states, List.of("wait"), (from, a, to) -> from.equals(to) ? 1 : 0);
    var world =
        Pomdp.fullyObserved(Belief.uniform(states), still)
            .withRewards((s, a) -> 0)
            .withDiscount(0.5)
            .simulation();
    var tracker = ParticleTracker.of(world, 200, new SplittableRandom(1));
    tracker.update("wait", 3);
    assertThat(tracker.particles()).hasSize(200).containsOnly(3);
    tracker.update("wait", 4);
    assertThat(tracker.particles()).isNotEmpty();
    tracker.recoverBy((before, action, seen, random) -> seen).update("wait", 5);
    assertThat(tracker.particles()).containsOnly(5);
    assertThat(tracker.recoveries()).isEqualTo(2);
  }

  @Test
  void exploresBeforeItHasSeenAnyReward() {
    StateSpace<Integer> dial = StateSpace.range(5);
    var lock =
        TransitionModel.fromSuccessors(
            dial,
            List.of(0, 1, 2, 3),
            (from, key, to) -> to.accept(key == 3 && from < 4 ? from + 1 : 4, 1));
    var pomdp =
        Pomdp.fullyObserved(Belief.certain(dial, 0), lock)
            .withRewards((s, key) -> s == 3 && key == 3 ? 1 : 0)
            .withHorizon(4);
    var world = pomdp.simulation();
    assertThat(
            Evaluation.of(
                    world,
                    random ->
                        Pomcp.of(world, Tracker.exact(pomdp.model().filter()), random)
                            .simulations(5_000),
                    5,
                    4,
                    new SplittableRandom(1))
                .mean())
        .isEqualTo(1);
  }
}

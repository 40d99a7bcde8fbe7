package io.github.bayesfilter.planning;

import java.util.List;
import java.util.function.BiFunction;
import java.util.random.RandomGenerator;

/**
 * Estimates the return from a state that an online search has just reached.
 *
 * @param <S> the type of states
 */
@FunctionalInterface
public interface Rollout<S> {
  /** Returns an estimate of the discounted reward, or cost, of up to {@code steps} more steps. */
  double value(S state, int steps, RandomGenerator random);

  /** Returns the rollout that follows a rule. It should use only what the agent could know. */
  static <S, A, Z> Rollout<S> following(
      Simulation<S, A, Z> world, BiFunction<S, RandomGenerator, A> rule) {
    double discount = world.discount();
    return (start, steps, random) -> {
      S state = start;
      double total = 0;
      double weight = 1;
      for (int t = 0; t < steps; t++) {
        Simulation.Step<S, Z> step = world.step(state, rule.apply(state, random), random);
        total += weight * step.reward();
        if (step.ends()) {
          break;
        }
        weight *= discount;
        state = step.state();
      }
      return total;
    };
  }

  /** Returns the rollout that draws uniformly from the legal actions. */
  static <S, A, Z> Rollout<S> uniform(Simulation<S, A, Z> world) {
    return following(
        world,
        (state, random) -> {
          List<A> legal = SearchNode.legalActions(world, state);
          return legal.get((int) (((random.nextLong() >>> 32) * legal.size()) >>> 32));
        });
  }
}

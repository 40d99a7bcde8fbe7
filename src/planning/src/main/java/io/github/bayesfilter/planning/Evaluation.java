package io.github.bayesfilter.planning;

import io.github.bayesfilter.internal.Checks;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/**
 * The discounted return of an agent over simulated episodes.
 *
 * @param mean the mean return, or cost
 * @param standardError the sample's standard deviation over the root of the episodes
 * @param episodes how many were run
 */
public record Evaluation(double mean, double standardError, int episodes) {
  /**
   * Runs episodes. The world's draws in each depend only on the generator, so two agents given
   * equal generators meet the same first states.
   *
   * @param agents makes a new agent for each episode, from a generator of its own
   * @param steps cuts an episode off, unless it ends first
   * @throws IllegalArgumentException for fewer than 2 episodes or 1 step, or a reward that is not
   *     finite
   */
  public static <S, A, Z> Evaluation of(
      Simulation<S, A, Z> world,
      Function<RandomGenerator, ? extends Agent<A, Z>> agents,
      int episodes,
      int steps,
      RandomGenerator random) {
    Checks.requirePositive(steps, "steps");
    if (episodes < 2) {
      throw new IllegalArgumentException(
          "episodes is " + episodes + "; a standard error needs 2 or more");
    }
    double mean = 0;
    double squares = 0;
    for (int episode = 1; episode <= episodes; episode++) {
      SplittableRandom chance = new SplittableRandom(random.nextLong());
      double total =
          run(world, agents.apply(chance.split()), Math.min(steps, world.horizon()), chance);
      double gap = total - mean;
      mean += gap / episode;
      squares += gap * (total - mean);
    }
    return new Evaluation(mean, Math.sqrt(squares / (episodes - 1) / episodes), episodes);
  }

  private static <S, A, Z> double run(
      Simulation<S, A, Z> world, Agent<A, Z> agent, int steps, RandomGenerator random) {
    S state = world.start(random);
    double total = 0;
    double weight = 1;
    for (int t = 0; t < steps; t++) {
      A action = agent.act();
      Simulation.Step<S, Z> step = world.step(state, action, random);
      total += weight * Checks.finiteAt(step.reward(), state);
      if (step.ends()) {
        break;
      }
      weight *= Pomdp.checkedDiscount(world.discount());
      agent.observe(action, step.observation());
      state = step.state();
    }
    return total;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT, "%.3f +- %.3f over %d episodes", mean, standardError, episodes);
  }
}

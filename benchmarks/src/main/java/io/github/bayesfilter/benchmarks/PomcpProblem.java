package io.github.bayesfilter.benchmarks;

import io.github.bayesfilter.examples.rocks.RockSample;
import io.github.bayesfilter.planning.Agent;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/** The first ten moves of RockSample(7, 8), with uniform rollouts, exploration 20 and depth 89. */
record PomcpProblem(int simulations) implements Problem {
  private static final int MOVES = 10;

  @Override
  public long units() {
    return (long) MOVES * simulations;
  }

  @Override
  public Map<String, Supplier<DoubleSupplier>> ours() {
    RockSample world = RockSample.of(7, false);
    return Map.of(
        "pomcp",
        () ->
            () -> {
              SplittableRandom random = new SplittableRandom(1);
              Agent<RockSample.Action, RockSample.Reading> agent =
                  world.planner(random).simulations(simulations);
              RockSample.State state = world.start(random);
              for (int move = 0; move < MOVES; move++) {
                RockSample.Action action = agent.act();
                var step = world.step(state, action, random);
                if (step.ends()) {
                  agent = world.planner(random).simulations(simulations);
                  state = world.start(random);
                } else {
                  agent.observe(action, step.observation());
                  state = step.state();
                }
              }
              return state.cell();
            });
  }

  @Override
  public Map<String, double[]> arrays() {
    return Map.of();
  }

  /** Silver's C++ program ran 170,000 simulations a second on an AMD EPYC with AVX-512. */
  @Override
  public Map<String, Double> recordedPeers() {
    return Map.of("Silver, recorded", 1e9 / 170_000);
  }
}

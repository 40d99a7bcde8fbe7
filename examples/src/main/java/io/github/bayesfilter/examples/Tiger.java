package io.github.bayesfilter.examples;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.HiddenModel;
import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.TransitionModel;
import io.github.bayesfilter.examples.common.Example;
import io.github.bayesfilter.planning.Agent;
import io.github.bayesfilter.planning.Evaluation;
import io.github.bayesfilter.planning.Policy;
import io.github.bayesfilter.planning.Pomcp;
import io.github.bayesfilter.planning.Pomdp;
import io.github.bayesfilter.planning.Simulation;
import io.github.bayesfilter.planning.Solution;
import io.github.bayesfilter.planning.Solver;
import io.github.bayesfilter.planning.StateValues;
import io.github.bayesfilter.planning.Tracker;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The tiger problem of Kaelbling, Littman and Cassandra, solved in four ways. */
@Command(name = "tiger", description = "Listens at two doors, and opens the one without the tiger.")
final class Tiger extends Example {
  enum Side {
    LEFT,
    RIGHT
  }

  enum Act {
    LISTEN,
    OPEN_LEFT,
    OPEN_RIGHT
  }

  @Option(
      names = "--episodes",
      defaultValue = "200",
      description = "Episodes of 100 steps for each agent (${DEFAULT-VALUE}).")
  int episodes;

  @Override
  protected void run() {
    StateSpace<Side> sides = StateSpace.of(Side.class);
    var motion =
        TransitionModel.tabulate(
            sides,
            List.of(Act.values()),
            (from, act, to) -> act != Act.LISTEN ? 0.5 : from == to ? 1 : 0);
    var ear =
        MeasurementModel.tabulate(
            sides, sides.asList(), (side, heard) -> side == heard ? 0.85 : 0.15);
    var noise = MeasurementModel.tabulate(sides, sides.asList(), (side, heard) -> 0.5);
    Pomdp<Side, Act, Side> tiger =
        Pomdp.of(
                HiddenModel.withActionSensor(
                    Belief.uniform(sides), motion, act -> act == Act.LISTEN ? ear : noise),
                sides.asList())
            .withRewards((side, act) ->
                act == Act.LISTEN ? -1 : (act == Act.OPEN_LEFT) == (side == Side.LEFT) ? -100 : 10)
            .withDiscount(0.95);
    Solution<Side, Act> proved = Solver.of(tiger).hsvi();
    print("the best value is from %.4f to %.4f", proved.lower(), proved.upper());
    for (double left : new double[] {0.01, 0.15, 0.5, 0.85, 0.99}) {
      print("P(left) %.2f: %s", left, proved.policy().action(Belief.of(sides, left, 1 - left)));
    }
    Policy<Side, Act> pbvi = Solver.of(tiger).pbvi().policy();
    Policy<Side, Act> qmdp = StateValues.solve(tiger).qmdp();
    Simulation<Side, Act, Side> world = tiger.simulation();
    report("HSVI", world, random -> proved.policy().agent(tiger));
    report("PBVI", world, random -> pbvi.agent(tiger));
    report("QMDP", world, random -> qmdp.agent(tiger));
    // Random door opening would drown the search in noise, so it looks only a few steps ahead.
    report(
        "POMCP",
        world,
        random ->
            Pomcp.of(world, Tracker.exact(tiger.model().filter()), random)
                .depth(4)
                .exploration(30)
                .rollout((side, steps, _) -> 0));
  }

  private void report(
      String name,
      Simulation<Side, Act, Side> world,
      Function<RandomGenerator, Agent<Act, Side>> agents) {
    print("%-5s %s", name, Evaluation.of(world, agents, episodes, 100, new SplittableRandom(1)));
  }
}

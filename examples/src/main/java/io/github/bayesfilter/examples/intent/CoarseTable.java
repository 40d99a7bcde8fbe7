package io.github.bayesfilter.examples.intent;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.HiddenModel;
import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.TransitionModel;
import io.github.bayesfilter.planning.Policy;
import io.github.bayesfilter.planning.Pomdp;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/**
 * The task as tables, in moves of 5 cm. A robot chooses at each lattice point, and then goes on.
 */
final class CoarseTable {
  private static final int STEP = Scene.LATTICE;

  private final Pomdp<Situation, Move, Move> pomdp;

  CoarseTable(Scene scene) {
    List<Spot> spots = new ArrayList<>();
    for (int x = 0; x <= Spot.CORNER.x(); x += STEP) {
      for (int y = 0; y <= Spot.CORNER.y(); y += STEP) {
        for (int z = 0; z <= Spot.CORNER.z(); z += STEP) {
          spots.add(new Spot(x, y, z));
        }
      }
    }
    StateSpace<Situation> states =
        StateSpace.product(
            StateSpace.of(spots), StateSpace.range(scene.tops().size()), Situation::new);
    var motion =
        TransitionModel.fromSuccessors(
            states,
            Move.ALL,
            (from, move, to) ->
                to.accept(
                    scene.reached(from.at()) >= 0
                        ? from
                        : new Situation(from.at().after(move, STEP), from.goal()),
                    1));
    // One key for a move five times as long stands in for the five keys on the way.
    var keys =
        MeasurementModel.tabulate(
            states, Move.ALL, (now, key) -> scene.keyChance(now.at(), STEP, now.goal(), key));
    pomdp =
        Pomdp.of(
                HiddenModel.of(at(states, Scene.START, scene.filter().belief()), motion, keys),
                Move.ALL)
            .withRewards((now, move) ->
                scene.reached(now.at()) >= 0 ? 0 : scene.reward(now.at(), move, STEP, now.goal()))
            .withDiscount(Scene.DISCOUNT);
  }

  private static Belief<Situation> at(
      StateSpace<Situation> states, Spot at, Belief<Integer> goals) {
    double[] weights = new double[states.size()];
    goals
        .states()
        .forEach(
            goal -> weights[states.indexOf(new Situation(at, goal))] = goals.probability(goal));
    return Belief.fromWeights(states, weights);
  }

  Function<RandomGenerator, Robot> following(
      Function<Pomdp<Situation, Move, Move>, Policy<Situation, Move>> solver) {
    Policy<Situation, Move> policy = solver.apply(pomdp);
    return random -> {
      Move[] going = {Move.DOWN};
      return (at, key, goals) -> {
        if (at.x() % STEP == 0 && at.y() % STEP == 0 && at.z() % STEP == 0) {
          going[0] = policy.action(at(pomdp.states(), at, goals));
        }
        return going[0];
      };
    };
  }
}

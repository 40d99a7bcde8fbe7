package io.github.bayesfilter.examples.intent;

import io.github.bayesfilter.BayesFilter;
import io.github.bayesfilter.Belief;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.engine.Weights;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** The tops of the objects on a table, and the robot's model of the person. A goal is an index. */
record Scene(List<Spot> tops) {
  static final Spot START = new Spot(40, 0, 30);
  static final double DISCOUNT = 0.7;

  /** Objects stand on a lattice of this many centimetres, which the coarse model also uses. */
  static final int LATTICE = 5;

  /** For arriving at a wrong object: as much as losing a metre. */
  static final double PENALTY = 1;

  private static final int REACH = 2;
  private static final double TEMPERATURE = 0.01;
  private static final List<String> NAMES = List.of("bowl", "cup", "bottle");

  /** Places objects at least 10 cm apart. */
  static Scene random(int objects, RandomGenerator random) {
    if (objects < 2 || objects > 20) {
      throw new IllegalArgumentException("Got " + objects + " objects; expected 2 to 20");
    }
    List<Spot> tops = new ArrayList<>();
    while (tops.size() < objects) {
      Spot top =
          new Spot(
              LATTICE * random.nextInt(1, 16),
              LATTICE * random.nextInt(2, 12),
              LATTICE * (1 + tops.size() % 4));
      if (tops.stream()
          .allMatch(other -> Math.hypot(other.x() - top.x(), other.y() - top.y()) >= 10)) {
        tops.add(top);
      }
    }
    return new Scene(List.copyOf(tops));
  }

  List<String> names() {
    return IntStream.range(0, tops.size())
        .mapToObj(goal -> goal < NAMES.size() ? NAMES.get(goal) : "object" + (goal + 1))
        .toList();
  }

  /** Returns the object whose top is within reach, or -1. */
  int reached(Spot at) {
    for (int goal = 0; goal < tops.size(); goal++) {
      if (at.squaredDistance(tops.get(goal)) <= REACH * REACH) {
        return goal;
      }
    }
    return -1;
  }

  /** Returns the fewest steps to a goal: the last two centimetres along one axis are not needed. */
  int fewestSteps(int goal) {
    Spot top = tops.get(goal);
    int[] legs = {
      Math.abs(top.x() - START.x()), Math.abs(top.y() - START.y()), Math.abs(top.z() - START.z())
    };
    // Stopping 1 cm short on all three axes is also within reach, and saves one step more.
    return Arrays.stream(legs).sum()
        - Math.max(REACH, (int) Arrays.stream(legs).filter(leg -> leg > 0).count());
  }

  /** Arriving gains all that is left, or the grasper would linger to earn the last 2 cm. */
  double reward(Spot at, Move move, int centimetres, int goal) {
    int reached = reached(at.after(move, centimetres));
    return reached == goal
        ? at.metresTo(tops.get(goal))
        : at.gain(move, centimetres, tops.get(goal)) - (reached < 0 ? 0 : PENALTY);
  }

  /** Returns the chance of each key: a softmax over the metres that it gains. */
  double[] keyChances(Spot at, int centimetres, int goal) {
    double[] chances = new double[Move.ALL.size()];
    double sum = 0;
    for (int k = 0; k < chances.length; k++) {
      chances[k] = Math.exp(at.gain(Move.ALL.get(k), centimetres, tops.get(goal)) / TEMPERATURE);
      sum += chances[k];
    }
    for (int k = 0; k < chances.length; k++) {
      chances[k] /= sum;
    }
    return chances;
  }

  double keyChance(Spot at, int centimetres, int goal, Move key) {
    return keyChances(at, centimetres, goal)[Move.ALL.indexOf(key)];
  }

  Move drawKey(Spot at, int goal, RandomGenerator random) {
    return Move.ALL.get(Weights.draw(keyChances(at, 1, goal), Move.ALL.size(), 1, random));
  }

  /**
   * Returns a filter over goals, whose action is the grasper's place. It allows a change of mind.
   */
  BayesFilter<Integer, Spot, Move> filter() {
    StateSpace<Integer> goals = StateSpace.range(tops.size());
    double change = 1e-3;
    return BayesFilter.withActionSensor(
        Belief.uniform(goals),
        (from, at, to) -> (from.equals(to) ? 1 - change : 0) + change / goals.size(),
        at -> (goal, key) -> keyChance(at, 1, goal, key));
  }
}

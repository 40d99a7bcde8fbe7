package io.github.bayesfilter.examples.rocks;

import io.github.bayesfilter.examples.rocks.RockSample.Action;
import io.github.bayesfilter.examples.rocks.RockSample.Reading;
import io.github.bayesfilter.examples.rocks.RockSample.State;
import io.github.bayesfilter.planning.Rollout;
import io.github.bayesfilter.planning.Tracker;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * What an informed rover knows: the exact belief, since rocks are independent, and a rule of thumb
 * for rollouts that tours the promising rocks from west to east.
 */
final class Prospector implements Tracker<State, Action, Reading>, Rollout<State> {
  /** A rock less likely to be good than this is passed by. */
  private static final double HOPELESS = 0.3;

  /** The tour checks a rock from this near, until it is this sure. */
  private static final int NEAR = 8;

  private static final double SURE = 0.8;

  /** How many cells further it would go for a good rock than for a bad one. */
  private static final double PULL = 8;

  private final RockSample world;
  private final double[] chances;
  private State known;

  Prospector(RockSample world, State start) {
    this.world = world;
    known = start;
    chances = start.chances().clone();
  }

  /**
   * Leaves out actions that cannot pay: idle checks, bad samples, and moves away from every rock.
   */
  static List<Action> sensible(RockSample world, State state, List<Action> legal) {
    int cell = state.cell();
    boolean north = false;
    boolean south = false;
    boolean west = false;
    for (int r = 0; r < world.rocks.length; r++) {
      if ((state.left() & (1 << r)) != 0 && state.chances()[r] > HOPELESS) {
        north |= world.y(world.rocks[r]) > world.y(cell);
        south |= world.y(world.rocks[r]) < world.y(cell);
        west |= world.x(world.rocks[r]) < world.x(cell);
      }
    }
    List<Action> kept = new ArrayList<>();
    for (Action action : legal) {
      boolean useful =
          switch (action.kind()) {
            case NORTH -> north;
            case SOUTH -> south;
            case WEST -> west;
            case EAST -> true;
            case SAMPLE -> state.chances()[world.rockAt[cell]] > 0.5;
            case CHECK -> Math.abs(state.chances()[action.rock()] - 0.5) < 0.45;
          };
      if (useful) {
        kept.add(action);
      }
    }
    return kept;
  }

  @Override
  public State sample(RandomGenerator random) {
    int good = 0;
    for (int r = 0; r < chances.length; r++) {
      good |= random.nextDouble() < known.chances()[r] ? 1 << r : 0;
    }
    return new State(known.cell(), good & known.left(), known.left(), known.chances());
  }

  @Override
  public void update(Action action, Reading reading) {
    known = world.after(known, action, reading);
  }

  @Override
  public double value(State state, int steps, RandomGenerator random) {
    System.arraycopy(state.chances(), 0, chances, 0, chances.length);
    int cell = state.cell();
    int left = state.left();
    double total = 0;
    double weight = 1;
    for (int r; (r = target(cell, left)) >= 0; ) {
      int rock = world.rocks[r];
      if (chances[r] < SURE && distance(cell, rock) <= NEAR) {
        double right = world.accuracy[cell][r];
        chances[r] =
            RockSample.posterior(
                chances[r],
                right,
                (random.nextDouble() < right) == ((state.good() & (1 << r)) != 0));
      } else if (cell == rock) {
        total += weight * 10 * (2 * chances[r] - 1);
        left &= ~(1 << r);
      } else {
        cell +=
            world.y(rock) != world.y(cell)
                ? Integer.signum(world.y(rock) - world.y(cell))
                : world.size * Integer.signum(rock - cell);
      }
      weight *= world.discount();
    }
    return total + weight * 10 * Math.pow(world.discount(), world.size - 1 - world.x(cell));
  }

  private int target(int cell, int left) {
    int best = -1;
    double least = Double.POSITIVE_INFINITY;
    for (int r = 0; r < chances.length; r++) {
      if ((left & (1 << r)) != 0 && chances[r] > HOPELESS) {
        double cost = distance(cell, world.rocks[r]) + world.x(world.rocks[r]) - PULL * chances[r];
        best = cost < least ? r : best;
        least = Math.min(least, cost);
      }
    }
    return best;
  }

  private int distance(int cell, int other) {
    return Math.abs(world.x(cell) - world.x(other)) + Math.abs(world.y(cell) - world.y(other));
  }
}

package io.github.bayesfilter.examples.rocks;

import io.github.bayesfilter.planning.ParticleTracker;
import io.github.bayesfilter.planning.Pomcp;
import io.github.bayesfilter.planning.Simulation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Smith and Simmons's RockSample: a rover earns 10 for sampling a good rock, -10 for a bad one, and
 * 10 for leaving to the east. Checking a rock is less reliable from afar. It belongs to one thread.
 */
public final class RockSample
    implements Simulation<RockSample.State, RockSample.Action, RockSample.Reading> {
  private static final double[] UNTRACKED = {};

  /** What an action does. */
  public enum Kind {
    NORTH,
    SOUTH,
    EAST,
    WEST,
    SAMPLE,
    CHECK
  }

  /** What the rover sees. */
  public enum Reading {
    NONE,
    GOOD,
    BAD
  }

  /** An action; only a check uses its rock. */
  public record Action(Kind kind, int rock) {}

  /**
   * The cell {@code x * size + y}, a bit for each rock that is good and each not yet sampled, and,
   * if it is tracked, the rover's belief that each is good.
   */
  public record State(int cell, int good, int left, double[] chances) {}

  final int size;
  final int[] rocks;

  /** By cell: the rock there or -1, and the chance that a check of each rock is right. */
  final int[] rockAt;

  final double[][] accuracy;
  private final boolean informed;
  private final List<Action> actions;
  private final List<@Nullable List<Action>> legal;

  private RockSample(int size, boolean informed, int... coordinates) {
    this.size = size;
    this.informed = informed;
    rocks =
        IntStream.range(0, coordinates.length / 2)
            .map(r -> coordinates[2 * r] * size + coordinates[2 * r + 1])
            .toArray();
    rockAt =
        IntStream.range(0, size * size)
            .map(cell -> Arrays.stream(rocks).boxed().toList().indexOf(cell))
            .toArray();
    accuracy =
        IntStream.range(0, size * size)
            .mapToObj(cell ->
                Arrays.stream(rocks)
                    .mapToDouble(rock ->
                        (1 + Math.pow(2, -Math.hypot(x(rock) - x(cell), y(rock) - y(cell)) / 20))
                            / 2)
                    .toArray())
            .toArray(double[][]::new);
    actions =
        Stream.concat(
                Stream.of(Kind.NORTH, Kind.SOUTH, Kind.EAST, Kind.WEST, Kind.SAMPLE)
                    .map(kind -> new Action(kind, 0)),
                IntStream.range(0, rocks.length).mapToObj(r -> new Action(Kind.CHECK, r)))
            .toList();
    legal = new ArrayList<>(Collections.nCopies((size * size) << rocks.length, null));
  }

  /**
   * Returns the standard map of size 7, with 8 rocks, or 11, with 11.
   *
   * @param informed whether states carry the rover's belief, and its planner uses that
   */
  public static RockSample of(int size, boolean informed) {
    return switch (size) {
      case 7 -> new RockSample(7, informed, 2, 0, 0, 1, 3, 1, 6, 3, 2, 4, 3, 4, 5, 5, 1, 6);
      case 11 ->
          new RockSample(
              11, informed, 0, 3, 0, 7, 1, 8, 2, 4, 3, 3, 3, 8, 4, 3, 5, 8, 6, 1, 9, 3, 9, 9);
      default -> throw new IllegalArgumentException("The size is " + size + "; expected 7 or 11");
    };
  }

  /** Returns a planner for one episode. */
  public Pomcp<State, Action, Reading> planner(RandomGenerator random) {
    if (!informed) {
      return Pomcp.of(this, ParticleTracker.of(this, 1024, random), random).exploration(20);
    }
    Prospector guide = new Prospector(this, start(random));
    return Pomcp.of(this, guide, random).rollout(guide).exploration(3);
  }

  int x(int cell) {
    return cell / size;
  }

  int y(int cell) {
    return cell % size;
  }

  @Override
  public List<Action> actions() {
    return actions;
  }

  @Override
  public double discount() {
    return 0.95;
  }

  @Override
  public State start(RandomGenerator random) {
    return new State(
        size / 2,
        random.nextInt(1 << rocks.length),
        (1 << rocks.length) - 1,
        informed ? Arrays.stream(rocks).mapToDouble(rock -> 0.5).toArray() : UNTRACKED);
  }

  @Override
  public Step<State, Reading> step(State state, Action action, RandomGenerator random) {
    Reading reading = Reading.NONE;
    double reward = 0;
    boolean leaves = action.kind == Kind.EAST && state.cell >= size * (size - 1);
    if (action.kind == Kind.CHECK) {
      boolean right = random.nextDouble() < accuracy[state.cell][action.rock];
      reading = right == ((state.good & (1 << action.rock)) != 0) ? Reading.GOOD : Reading.BAD;
    } else if (action.kind == Kind.SAMPLE) {
      reward = (state.good & (1 << rockAt[state.cell])) != 0 ? 10 : -10;
    }
    return new Step<>(after(state, action, reading), reading, leaves ? 10 : reward, leaves);
  }

  State after(State state, Action action, Reading reading) {
    int cell = state.cell;
    int taken = 0;
    double[] chances = state.chances;
    switch (action.kind) {
      case NORTH -> cell++;
      case SOUTH -> cell--;
      case EAST -> cell += size;
      case WEST -> cell -= size;
      case SAMPLE -> taken = 1 << rockAt[cell];
      default -> {
        if (informed) {
          chances = chances.clone();
          chances[action.rock] =
              posterior(chances[action.rock], accuracy[cell][action.rock], reading == Reading.GOOD);
        }
      }
    }
    return new State(cell, state.good & ~taken, state.left & ~taken, chances);
  }

  static double posterior(double chance, double accuracy, boolean lookedGood) {
    double ifGood = lookedGood ? accuracy : 1 - accuracy;
    return chance * ifGood / (chance * ifGood + (1 - chance) * (1 - ifGood));
  }

  @Override
  public List<Action> legalActions(State state) {
    int key = (state.cell << rocks.length) + state.left;
    List<Action> known = legal.get(key);
    if (known == null) {
      known = actions.stream().filter(action -> isLegal(state, action)).toList();
      legal.set(key, known);
    }
    return informed ? Prospector.sensible(this, state, known) : known;
  }

  private boolean isLegal(State state, Action action) {
    return switch (action.kind) {
      case NORTH -> y(state.cell) < size - 1;
      case SOUTH -> y(state.cell) > 0;
      case EAST -> true;
      case WEST -> x(state.cell) > 0;
      case SAMPLE -> rockAt[state.cell] >= 0 && (state.left & (1 << rockAt[state.cell])) != 0;
      case CHECK -> (state.left & (1 << action.rock)) != 0;
    };
  }
}

package io.github.bayesfilter.planning.bounds;

import io.github.bayesfilter.internal.Limits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds a region for a set of states, and makes one if all that hold it are much larger. */
final class Regions {
  /** A region serves a set that is half its size, or this many states short of that. */
  private static final int SLACK = 24;

  /** Regions stop being made once they cover the states this many times over. */
  private static final int COVERS = 16;

  final List<Region> all = new ArrayList<>();
  private final Problem problem;
  private final double[][][] blind;
  private final double[][][] informed;

  /** The regions of each stage and state. */
  private final Map<Long, List<Region>> holding = new HashMap<>();

  private final long[] covered;

  Regions(Problem problem, double[][][] blind, double[][][] informed) {
    this.problem = problem;
    this.blind = blind;
    this.informed = informed;
    covered = new long[problem.stages()];
  }

  /** Returns a region that holds some states, which are in ascending order. */
  Region of(int stage, int[] states) {
    boolean crowded = covered[stage] > (long) COVERS * problem.size;
    long largest = crowded ? problem.size : 2L * states.length + SLACK;
    return holding.getOrDefault(key(stage, states[0]), List.of()).stream()
        .filter(region -> region.states.length <= largest && region.holds(states))
        .min(Comparator.comparingInt(region -> region.states.length))
        .orElseGet(() ->
            create(
                stage,
                crowded || 2L * states.length + SLACK >= problem.size
                    ? IntStream.range(0, problem.size).toArray()
                    : states));
  }

  private Region create(int stage, int[] states) {
    Region region = new Region(stage, states, blind[stage], informed[stage]);
    all.add(region);
    covered[stage] += states.length;
    for (int state : states) {
      holding.computeIfAbsent(key(stage, state), key -> new ArrayList<>()).add(region);
    }
    return region;
  }

  private static long key(int stage, int state) {
    return ((long) stage << 32) + state;
  }

  Branching branching(Region region, int action) {
    Branching known = region.branchings[action];
    if (known == null) {
      known =
          Limits.build("the moves of a region", () -> new Branching(problem, region, action, this));
      region.branchings[action] = known;
    }
    return known;
  }
}

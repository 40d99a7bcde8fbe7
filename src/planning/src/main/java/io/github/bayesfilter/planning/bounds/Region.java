package io.github.bayesfilter.planning.bounds;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * States that a belief can hold together at one stage, such as those with the robot in one place.
 * Bounds are kept for each region, over only its states.
 */
final class Region {
  final int stage;

  /** In ascending order. */
  final int[] states;

  final LowerBound lower;
  final UpperBound upper;
  final @Nullable Branching[] branchings;
  final Map<Point, Node> nodes = new HashMap<>();

  /** Starts from two bounds by action and state. */
  Region(int stage, int[] states, double[][] blind, double[][] informed) {
    this.stage = stage;
    this.states = states;
    lower =
        new LowerBound(
            states.length,
            IntStream.range(0, blind.length).mapToObj(a -> new Alpha(a, local(blind[a]))).toList());
    upper = new UpperBound(Arrays.stream(informed).map(this::local).toArray(double[][]::new));
    branchings = new Branching[blind.length];
  }

  double[] local(double[] values) {
    return Arrays.stream(states).mapToDouble(s -> values[s]).toArray();
  }

  boolean holds(int[] others) {
    return Arrays.stream(others).allMatch(s -> Arrays.binarySearch(states, s) >= 0);
  }
}

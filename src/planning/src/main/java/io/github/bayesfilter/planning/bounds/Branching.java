package io.github.bayesfilter.planning.bounds;

import io.github.bayesfilter.engine.Workspace;
import io.github.bayesfilter.internal.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Where one action leads from a region: the states that it reaches, and a branch for each
 * observation.
 */
final class Branching {
  final int action;
  final double[] rewards;

  /** Empty at the last stage. */
  final Branch[] branches;

  private final double discount;

  // The moves, as compressed rows into the reached states.
  private final int[] starts;
  private final int[] targets;
  private final double[] probabilities;

  /** A number for each reached state: the prediction, or the value there. */
  private final double[] reached;

  /** The reached states in which an observation can be seen. */
  static final class Branch {
    final Region next;
    private final int observation;
    private final int[] places;
    private final int[] nextPlaces;
    private final double[] likelihoods;

    /** The vector last chosen here, which serves where the branch is too unlikely to search. */
    Alpha recent;

    private Branch(int observation, Region next, int[] places, int[] states, double[] likelihoods) {
      this.observation = observation;
      this.next = next;
      this.places = places;
      this.likelihoods = likelihoods;
      nextPlaces = Arrays.stream(states).map(s -> Arrays.binarySearch(next.states, s)).toArray();
      Point seen = new Point(states.length);
      IntStream.range(0, states.length).forEach(i -> seen.add(nextPlaces[i], likelihoods[i]));
      recent = next.lower.raise(new Estimate(), seen);
    }
  }

  Branching(Problem problem, Region region, int action, Regions regions) {
    this.action = action;
    discount = problem.discount;
    rewards = region.local(problem.rewards[action]);
    starts = new int[rewards.length + 1];
    int stage = problem.after(region.stage);
    IntStream.Builder to = IntStream.builder();
    DoubleStream.Builder chances = DoubleStream.builder();
    Workspace row = problem.workspace;
    for (int i = 0; i < rewards.length && stage >= 0; i++) {
      int count =
          problem.moves[action].successors(region.states[i], row.states(), row.probabilities());
      starts[i + 1] = starts[i] + count;
      Limits.requireMemory(64L * starts[i + 1], "the moves of a region");
      for (int k = 0; k < count; k++) {
        to.add(row.states()[k]);
        chances.add(row.probabilities()[k]);
      }
    }
    targets = to.build().toArray();
    probabilities = chances.build().toArray();
    BitSet marked = new BitSet();
    Arrays.stream(targets).forEach(marked::set);
    int[] image = marked.stream().toArray();
    Arrays.setAll(targets, k -> Arrays.binarySearch(image, targets[k]));
    reached = new double[image.length];
    branches = branches(problem.sights(action), image, states -> regions.of(stage, states));
  }

  private static Branch[] branches(Sights sights, int[] image, Function<int[], Region> regionOf) {
    Map<Integer, List<int[]>> seen = new TreeMap<>();
    for (int place = 0; place < image.length; place++) {
      for (int e = sights.starts[image[place]]; e < sights.starts[image[place] + 1]; e++) {
        seen.computeIfAbsent(sights.observations[e], z -> new ArrayList<>())
            .add(new int[] {place, e});
      }
    }
    // The largest come first, so that their regions can serve the others.
    return seen.values().stream()
        .sorted(Comparator.comparingInt(entries -> -entries.size()))
        .map(entries -> {
          int[] places = entries.stream().mapToInt(entry -> entry[0]).toArray();
          int[] states = Arrays.stream(places).map(place -> image[place]).toArray();
          return new Branch(
              sights.observations[entries.getFirst()[1]],
              regionOf.apply(states),
              places,
              states,
              entries.stream().mapToDouble(entry -> sights.probabilities[entry[1]]).toArray());
        })
        .toArray(Branch[]::new);
  }

  int branchOf(int observation) {
    int branch = 0;
    while (branches[branch].observation != observation) {
      branch++;
    }
    return branch;
  }

  /** Moves a belief, ahead of calls to {@link #correct}. */
  void predict(Point belief) {
    Arrays.fill(reached, 0);
    for (int i = 0; i < belief.count; i++) {
      int from = belief.states[i];
      for (int k = starts[from]; k < starts[from + 1]; k++) {
        reached[targets[k]] += belief.weights[i] * probabilities[k];
      }
    }
  }

  /** Writes the belief after a branch's observation, and returns the probability of that. */
  double correct(Branch branch, Point into) {
    into.count = 0;
    for (int i = 0; i < branch.places.length; i++) {
      into.add(branch.nextPlaces[i], reached[branch.places[i]] * branch.likelihoods[i]);
    }
    return into.normalise();
  }

  /** Returns the vector of taking the action, and then the plan that each branch has. */
  Alpha backUp(Region region, Alpha[] plans) {
    Arrays.fill(reached, 0);
    for (int b = 0; b < branches.length; b++) {
      Branch branch = branches[b];
      for (int i = 0; i < branch.places.length; i++) {
        reached[branch.places[i]] += branch.likelihoods[i] * plans[b].values[branch.nextPlaces[i]];
      }
    }
    double[] values = rewards.clone();
    for (int from = 0; from < values.length; from++) {
      double later = 0;
      for (int k = starts[from]; k < starts[from + 1]; k++) {
        later += probabilities[k] * reached[targets[k]];
      }
      values[from] += discount * later;
    }
    return new Alpha(action, values, region, plans);
  }
}

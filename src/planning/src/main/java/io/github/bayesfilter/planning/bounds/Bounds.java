package io.github.bayesfilter.planning.bounds;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Both bounds on a POMDP's value, and the backups that all searches share. Every vector is the
 * value of a real plan, and every point comes from bounds one step on, so both hold at any moment.
 */
public final class Bounds {
  final Problem problem;
  final double precision;
  final RandomGenerator random;
  final Node root;

  /** The values if states were seen, by stage, action and state. */
  final double[][][] seen;

  final Regions regions;

  /** How many beliefs have been scored, as a measure of work that does not depend on the clock. */
  long work;

  /** While the gap is wide, it stands in for the precision at this share. */
  double coarseness = 0.01;

  private final Budget budget;
  private final double[][][] blind;
  private final Point child;
  private long cachedBytes;
  private long checkedAt;

  /** At least the size of the vectors that plans still need. */
  private long planBytes;

  private boolean full;

  /** The time and the patience of the caller. */
  @FunctionalInterface
  public interface Budget {
    /** Returns whether this share of the time is used up, or the search is cancelled. */
    boolean isSpent(double share);
  }

  /** Finds the first bounds, in up to half of the time. */
  public Bounds(
      Problem problem, double[] start, double precision, RandomGenerator random, Budget budget) {
    this.problem = problem;
    this.precision = precision;
    this.random = random;
    this.budget = budget;
    blind = ValueIteration.blind(problem, () -> budget.isSpent(0.15));
    seen = ValueIteration.seen(problem, () -> budget.isSpent(0.3));
    regions =
        new Regions(
            problem, blind, ValueIteration.informed(problem, seen, () -> budget.isSpent(0.5)));
    child = new Point(problem.size);
    Region region =
        regions.of(0, IntStream.range(0, start.length).filter(s -> start[s] > 0).toArray());
    for (int i = 0; i < region.states.length; i++) {
      child.add(i, start[region.states[i]]);
    }
    root = node(region, child);
    root.watched = true;
    region.lower.watch(root.belief);
    root.upper();
  }

  /** Returns the lower bound at the start. */
  public double lower() {
    return root.lower();
  }

  /** Returns the upper bound at the start. */
  public double upper() {
    return root.upper();
  }

  /** Returns the distance between the two. */
  public double gap() {
    return upper() - lower();
  }

  /** Returns whether the bounds have used up their share of the heap. */
  public boolean isFull() {
    return full;
  }

  /** Returns whether the search must end. */
  public boolean mustStop() {
    if (work - checkedAt > 4096) {
      checkedAt = work;
      long room =
          Runtime.getRuntime().maxMemory() / 3
              - regions.all.stream().mapToLong(r -> r.lower.bytes() + r.upper.bytes()).sum();
      if (planBytes > room && !full) {
        planBytes = needed().mapToLong(Alpha::bytes).sum();
        full = planBytes > 0.9 * (double) room;
      }
    }
    return full || budget.isSpent(1);
  }

  /** Returns the vectors of each stage. The blind ones cover beliefs that no region holds. */
  public List<List<AlphaGroup>> vectors() {
    List<List<AlphaGroup>> stages = new ArrayList<>();
    for (double[][] values : blind) {
      stages.add(
          new ArrayList<>(
              List.of(
                  AlphaGroup.overAll(
                      IntStream.range(0, values.length)
                          .mapToObj(a -> new Alpha(a, Arrays.copyOf(values[a], problem.size)))
                          .toList()))));
    }
    Map<Region, List<Alpha>> groups =
        needed()
            .collect(
                Collectors.groupingBy(
                    alpha -> Objects.requireNonNull(alpha.region),
                    LinkedHashMap::new,
                    Collectors.toList()));
    groups.forEach((region, alphas) ->
        stages
            .get(region.stage)
            .add(
                new AlphaGroup(
                    region.states, problem.leastReward * problem.lifetime(region.stage), alphas)));
    return stages;
  }

  private Stream<Alpha> needed() {
    return Alpha.withPlans(regions.all.stream().flatMap(region -> region.lower.alphas().stream()))
        .stream()
        .filter(alpha -> alpha.region != null);
  }

  Node node(Region region, Point belief) {
    Node node = region.nodes.get(belief);
    if (node == null) {
      if (cachedBytes > Runtime.getRuntime().maxMemory() / 5) {
        // Nodes only save work.
        regions.all.forEach(other -> other.nodes.clear());
        cachedBytes = 0;
      }
      node = new Node(region, belief.copy());
      region.nodes.put(node.belief, node);
      cachedBytes += 250 + 12L * (belief.count + node.uppers.length);
    }
    return node;
  }

  /** Returns the node after an action and one of its branches, or null if that cannot happen. */
  @Nullable Node next(Node node, Branching branching, int branch) {
    branching.predict(node.belief);
    return branching.correct(branching.branches[branch], child) > 0
        ? node(branching.branches[branch].next, child)
        : null;
  }

  /** Writes the probability of each branch, and brings the asked-for bounds after it up to date. */
  double[] expand(Node node, Branching branching, boolean lower, boolean upper, double rare) {
    cachedBytes += node.children[branching.action] == null ? 56L * branching.branches.length : 0;
    double[] chances = new double[branching.branches.length];
    branching.predict(node.belief);
    for (int b = 0; b < chances.length; b++) {
      Branching.Branch branch = branching.branches[b];
      chances[b] = branching.correct(branch, child);
      if (chances[b] > 0) {
        Estimate estimate = node.child(branching, b);
        if (lower && chances[b] > rare) {
          branch.recent = branch.next.lower.raise(estimate, child);
        } else if (lower && child.dot(branch.recent.values) > estimate.lower) {
          estimate.lower = child.dot(branch.recent.values);
          estimate.alpha = branch.recent;
        }
        if (upper) {
          branch.next.upper.lower(estimate, child);
        }
        work++;
      }
    }
    work++;
    return chances;
  }

  private double value(Node node, Branching branching, double[] chances, boolean lower) {
    double later = 0;
    for (int b = 0; b < chances.length; b++) {
      if (chances[b] > 0) {
        Estimate estimate = node.child(branching, b);
        later += chances[b] * (lower ? estimate.lower : estimate.upper);
      }
    }
    return node.belief.dot(branching.rewards) + problem.discount * later;
  }

  /** Returns the least gain that is worth a vector. */
  double tolerance() {
    return Math.max(precision, coarseness * (root.own.upper - root.own.lower))
        * 0.1
        / problem.lifetime(0);
  }

  /**
   * The point-based backup: adds the best vector at a belief, and returns how much that gains.
   *
   * @param rare branches no likelier than this are not searched
   */
  double raise(Node node, double rare) {
    double before = node.lower();
    double best = before;
    Branching chosen = null;
    for (int action = 0; action < node.uppers.length; action++) {
      if (node.uppers[action] > best) {
        Branching branching = regions.branching(node.region, action);
        double value = value(node, branching, expand(node, branching, true, false, rare), true);
        chosen = value > best ? branching : chosen;
        best = Math.max(best, value);
      }
    }
    if (chosen != null && best - before > tolerance()) {
      Alpha[] plans = new Alpha[chosen.branches.length];
      for (int b = 0; b < plans.length; b++) {
        plans[b] =
            Objects.requireNonNullElse(node.planAfter(chosen.action, b), chosen.branches[b].recent)
                .current();
      }
      if (!node.watched) {
        node.watched = true;
        node.region.lower.watch(node.belief);
      }
      Alpha alpha = chosen.backUp(node.region, plans);
      Objects.requireNonNull(node.own.alpha).current().yieldTo(alpha);
      node.region.lower.add(alpha, tolerance());
      planBytes += alpha.bytes();
    }
    return best - before;
  }

  /**
   * Lowers the bound at a belief, and returns the action that attains it. Others may stay stale.
   */
  Branching tighten(Node node) {
    Branching branching;
    do {
      branching = regions.branching(node.region, node.mostPromising());
      double value = value(node, branching, expand(node, branching, false, true, 0), false);
      node.uppers[branching.action] = Math.min(node.uppers[branching.action], value);
    } while (node.uppers[node.mostPromising()] > node.uppers[branching.action]);
    double value = node.uppers[branching.action];
    if (value < node.upper() - 1e-3 * precision / problem.lifetime(0)) {
      node.tooth = node.region.upper.add(node.belief, value, node.tooth);
      node.own.upper = value;
    }
    return branching;
  }
}

package io.github.bayesfilter.planning.bounds;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Point-based value iteration. A round adds beliefs, breadth first and along simulated runs, and
 * then backs up all of them from the last to the first.
 */
public final class Pbvi implements BooleanSupplier {
  private static final int LEAST_RUNS = 16;

  /** Values count as settled only with this many beliefs taken breadth first, or with all. */
  private static final int LEAST_BREADTH = 1024;

  /** So many rounds in a row must then gain nothing. */
  private static final int QUIET_ROUNDS = 4;

  private final Bounds bounds;
  private final Runs runs;
  private final Set<Node> known = new HashSet<>();
  private final List<Visit> beliefs = new ArrayList<>();
  private final Set<Node> queued = new HashSet<>();
  private final Deque<Visit> frontier = new ArrayDeque<>();
  private int breadth;
  private int quiet;

  /** A belief, and the discount on the way to it. */
  private record Visit(Node node, double weight) {}

  /** Starts from the start belief. */
  public Pbvi(Bounds bounds) {
    this.bounds = bounds;
    runs = new Runs(bounds);
    frontier.add(new Visit(bounds.root, 1));
    queued.add(bounds.root);
  }

  /** Runs a round, and returns whether the values have settled. */
  @Override
  public boolean getAsBoolean() {
    double enough = Math.max(bounds.tolerance(), bounds.precision / bounds.problem.lifetime(0));
    double gain = 0;
    widen();
    for (int run = LEAST_RUNS + beliefs.size() / 32; run > 0; run--) {
      List<Node> path = runs.next();
      for (int k = path.size() - 1; k >= 0 && !bounds.mustStop(); k--) {
        Visit visit = new Visit(path.get(k), Math.pow(bounds.problem.discount, k));
        double own = bounds.raise(visit.node, 0);
        gain = Math.max(gain, own * visit.weight);
        if (own > enough) {
          keep(visit);
        }
      }
    }
    for (int k = beliefs.size() - 1; k >= 0 && !bounds.mustStop(); k--) {
      gain = Math.max(gain, bounds.raise(beliefs.get(k).node, 0) * beliefs.get(k).weight);
    }
    boolean coarse = bounds.coarseness * bounds.gap() > bounds.precision;
    bounds.coarseness /= gain <= enough ? 4 : 1;
    quiet = gain > enough || coarse || !frontier.isEmpty() || bounds.mustStop() ? 0 : quiet + 1;
    return quiet >= QUIET_ROUNDS;
  }

  private void keep(Visit visit) {
    if (known.add(visit.node)) {
      beliefs.add(visit);
    }
  }

  private void widen() {
    for (int end = 2 * breadth + 8;
        breadth < end && !frontier.isEmpty() && !bounds.mustStop();
        breadth++) {
      Visit visit = frontier.remove();
      keep(visit);
      for (int action = 0; action < visit.node.uppers.length; action++) {
        Branching branching = bounds.regions.branching(visit.node.region, action);
        for (int b = 0; b < branching.branches.length && queued.size() < LEAST_BREADTH; b++) {
          Node next = bounds.next(visit.node, branching, b);
          if (next != null && queued.add(next)) {
            frontier.add(new Visit(next, visit.weight * bounds.problem.discount));
          }
        }
      }
    }
  }
}

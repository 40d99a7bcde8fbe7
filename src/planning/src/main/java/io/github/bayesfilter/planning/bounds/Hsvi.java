package io.github.bayesfilter.planning.bounds;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Heuristic search value iteration. A trial follows the most promising action and the observation
 * that leaves most of the gap, and backs up both bounds on its way back.
 */
public final class Hsvi implements BooleanSupplier {
  private static final int LONGEST_TRIAL = 20_000;

  /** A simulated run does not search for the best vector after so unlikely an observation. */
  private static final double RARE = 0.01;

  private final Bounds bounds;
  private final Runs runs;

  /** How much more work has gone into trials than into simulated runs. */
  private long lead;

  /** Starts a search. */
  public Hsvi(Bounds bounds) {
    this.bounds = bounds;
    runs = new Runs(bounds);
  }

  /** Runs a trial or a simulated run, and returns false, since only the gap can end the search. */
  @Override
  public boolean getAsBoolean() {
    long before = bounds.work;
    boolean simulated = lead > 0;
    List<Node> path = simulated ? runs.next() : trial();
    for (int k = path.size() - 1; k >= 0 && !bounds.mustStop(); k--) {
      bounds.raise(path.get(k), simulated ? RARE : 0);
      if (!simulated) {
        bounds.tighten(path.get(k));
      }
    }
    lead += (bounds.work - before + 1) * (simulated ? -1 : 1);
    return false;
  }

  private List<Node> trial() {
    List<Node> path = new ArrayList<>();
    double allowed = Math.max(0.9 * bounds.precision, bounds.gap() / 2);
    for (Node node = bounds.root;
        node != null && path.size() < LONGEST_TRIAL && !bounds.mustStop(); ) {
      path.add(node);
      Branching branching = bounds.tighten(node);
      allowed /= bounds.problem.discount;
      double[] chances = bounds.expand(node, branching, true, false, 0);
      int worst = -1;
      double most = 0;
      for (int b = 0; b < chances.length; b++) {
        double excess =
            chances[b] > 0
                ? chances[b]
                    * (node.child(branching, b).upper - node.child(branching, b).lower - allowed)
                : 0;
        worst = excess > most ? b : worst;
        most = Math.max(most, excess);
      }
      node = worst < 0 ? null : bounds.next(node, branching, worst);
    }
    return path;
  }
}

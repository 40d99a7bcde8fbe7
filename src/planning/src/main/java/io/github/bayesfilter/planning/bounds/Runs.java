package io.github.bayesfilter.planning.bounds;

import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.engine.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/** Finds beliefs worth a backup by simulating episodes from the start. */
final class Runs {
  /** A run ends when the discount has fallen to this. */
  private static final double LAST_WEIGHT = 0.05;

  /**
   * Late steps count little under a steep discount, but an agent that gets there must still act.
   */
  private static final int SHORTEST = 40;

  private static final int LONGEST = 300;

  /** The chance of a random action. */
  private static final double STRAYING = 0.1;

  /** The share of runs that see the state, and of those that follow the upper bound. */
  private static final double GUIDED = 0.3;

  private final Bounds bounds;
  private final RandomGenerator random;
  private final int length;

  Runs(Bounds bounds) {
    this.bounds = bounds;
    random = bounds.random;
    length =
        bounds.problem.horizon > 0
            ? bounds.problem.horizon
            : (int)
                Math.max(
                    SHORTEST,
                    Math.min(LONGEST, Math.log(LAST_WEIGHT) / Math.log(bounds.problem.discount)));
  }

  /**
   * Returns the beliefs of one episode. It follows the policy so far, or the upper bound, or an
   * agent that sees the state, and strays now and then.
   */
  List<Node> next() {
    double kind = random.nextDouble();
    List<Node> path = new ArrayList<>();
    Node node = bounds.root;
    int state =
        node.region
            .states[
            node.belief.states[Weights.draw(node.belief.weights, node.belief.count, 1, random)]];
    Workspace workspace = bounds.problem.workspace;
    while (node != null && path.size() <= length && !bounds.mustStop()) {
      path.add(node);
      if (node.uppers[node.mostPromising()] - node.lower() <= bounds.precision / 2) {
        break;
      }
      int action =
          random.nextDouble() < STRAYING
              ? random.nextInt(node.uppers.length)
              : kind < GUIDED
                  ? ValueIteration.bestAction(bounds.seen[node.region.stage], state)
                  : kind < 2 * GUIDED
                      ? node.mostPromising()
                      : node.region.lower.raise(node.own, node.belief).action;
      Branching branching = bounds.regions.branching(node.region, action);
      if (branching.branches.length == 0) {
        break;
      }
      state = bounds.problem.moves[action].sample(state, random, workspace);
      node =
          bounds.next(
              node,
              branching,
              branching.branchOf(bounds.problem.sights(action).draw(state, random)));
    }
    return path;
  }
}

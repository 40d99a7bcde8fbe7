package io.github.bayesfilter.planning.bounds;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A belief that the search has reached, with what it last found for each action and branch. */
final class Node {
  final Region region;
  final Point belief;
  final Estimate own = new Estimate();

  /** An upper bound for each action. */
  final double[] uppers;

  /** By action and branch; an action has none until it is first searched. */
  final @Nullable Estimate[] @Nullable [] children;

  UpperBound.@Nullable Tooth tooth;
  boolean watched;

  Node(Region region, Point belief) {
    this.region = region;
    this.belief = belief;
    uppers = Arrays.stream(region.upper.byAction).mapToDouble(belief::dot).toArray();
    children = new Estimate[uppers.length][];
  }

  double lower() {
    region.lower.raise(own, belief);
    return own.lower;
  }

  double upper() {
    region.upper.lower(own, belief);
    return own.upper;
  }

  int mostPromising() {
    int best = 0;
    for (int a = 1; a < uppers.length; a++) {
      best = uppers[a] > uppers[best] ? a : best;
    }
    return best;
  }

  Estimate child(Branching branching, int branch) {
    @Nullable Estimate[] estimates = children[branching.action];
    if (estimates == null) {
      estimates = new Estimate[branching.branches.length];
      children[branching.action] = estimates;
    }
    Estimate estimate = estimates[branch];
    if (estimate == null) {
      estimate = new Estimate();
      estimates[branch] = estimate;
    }
    return estimate;
  }

  /** Returns the best vector found after an action and a branch, if that can happen. */
  @Nullable Alpha planAfter(int action, int branch) {
    @Nullable Estimate[] estimates = children[action];
    Estimate estimate = estimates == null ? null : estimates[branch];
    return estimate == null ? null : estimate.alpha;
  }
}

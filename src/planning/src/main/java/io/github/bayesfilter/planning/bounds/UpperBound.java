package io.github.bayesfilter.planning.bounds;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sawtooth bound over a region. The value is convex, so it lies below the plane through the
 * values of the certain beliefs, lowered by a share of any point's own distance below that plane.
 */
final class UpperBound {
  /** The informed bound, by action. */
  final double[][] byAction;

  private final double[] corners;
  private final double[] dense;
  private final List<Tooth> teeth = new ArrayList<>();
  private long added;
  private long entries;
  private int afterCompacting;

  /** A belief with a bound of its own. Its states are sorted with the heaviest first. */
  static final class Tooth {
    private final Point belief;
    private final double value;
    private final int[] states;
    private final double[] inverses;
    private long serial;

    /** How far it lies below the plane; 0 once it is replaced. */
    private double depth;

    private Tooth(Point belief, double value, @Nullable Tooth former) {
      this.belief = belief;
      this.value = value;
      if (former != null) {
        former.depth = 0;
        states = former.states;
        inverses = former.inverses;
      } else {
        long[] order = new long[belief.count];
        Arrays.setAll(
            order, i -> ((long) -Float.floatToRawIntBits((float) belief.weights[i]) << 32) | i);
        Arrays.sort(order);
        states = Arrays.stream(order).mapToInt(key -> belief.states[(int) key]).toArray();
        inverses =
            Arrays.stream(order)
                .mapToDouble(key -> Math.min(Double.MAX_VALUE, 1 / belief.weights[(int) key]))
                .toArray();
      }
    }

    /** Returns how much of this belief another holds, or 0 if that is no more than is needed. */
    private double shareOf(double[] other, double needed) {
      double share = 1;
      for (int i = 0; i < states.length; i++) {
        double ratio = other[states[i]] * inverses[i];
        if (ratio < share) {
          if (ratio <= needed) {
            return 0;
          }
          share = ratio;
        }
      }
      return share;
    }
  }

  UpperBound(double[][] byAction) {
    this.byAction = byAction;
    corners = new double[byAction[0].length];
    Arrays.setAll(corners, s -> byAction[ValueIteration.bestAction(byAction, s)][s]);
    dense = new double[corners.length];
  }

  long bytes() {
    return 24 * entries + 150L * teeth.size();
  }

  /** Lowers an estimate by the points that it has not seen. */
  void lower(Estimate estimate, Point belief) {
    if (estimate.upper == Double.POSITIVE_INFINITY) {
      double best = Double.NEGATIVE_INFINITY;
      for (double[] values : byAction) {
        best = Math.max(best, belief.dot(values));
      }
      estimate.upper = best;
    }
    if (estimate.upperSeen < added - 1) {
      double plane = belief.dot(corners);
      for (int i = 0; i < belief.count; i++) {
        dense[belief.states[i]] = belief.weights[i];
      }
      double depth = Math.max(0, plane - estimate.upper);
      for (int k = teeth.size() - 1; k >= 0 && teeth.get(k).serial > estimate.upperSeen; k--) {
        Tooth tooth = teeth.get(k);
        if (tooth.depth * Math.min(1, dense[tooth.states[0]] * tooth.inverses[0]) > depth) {
          depth = Math.max(depth, tooth.depth * tooth.shareOf(dense, depth / tooth.depth));
        }
      }
      for (int i = 0; i < belief.count; i++) {
        dense[belief.states[i]] = 0;
      }
      estimate.upper = Math.min(estimate.upper, plane - depth);
      estimate.upperSeen = added - 1;
    }
  }

  /** Records a bound at a belief, in place of the one that it had. */
  Tooth add(Point belief, double value, @Nullable Tooth former) {
    Tooth tooth = new Tooth(belief, value, former);
    tooth.depth = belief.dot(corners) - value;
    tooth.serial = added++;
    teeth.add(tooth);
    entries += former == null ? belief.count : 0;
    if (teeth.size() > afterCompacting + Math.max(32, afterCompacting / 4)) {
      compact();
    }
    return tooth;
  }

  /** Drops replaced points, and lowers the plane by those that are certain beliefs. */
  private void compact() {
    boolean moved = false;
    for (Tooth tooth : teeth) {
      if (tooth.states.length == 1 && tooth.value < corners[tooth.states[0]]) {
        corners[tooth.states[0]] = tooth.value;
        moved = true;
      }
    }
    for (Tooth tooth : teeth) {
      if (moved && tooth.depth > 0) {
        tooth.depth = tooth.belief.dot(corners) - tooth.value;
        tooth.serial = added++;
      }
    }
    teeth.removeIf(tooth -> tooth.depth <= 0);
    afterCompacting = teeth.size();
  }
}

package io.github.bayesfilter.grid;

import io.github.bayesfilter.engine.Weights;
import java.util.Arrays;

/**
 * The layout of a grid's {@linkplain Weights#carry carry}: how far, in cells, the states stand from
 * their centres. An axis has one offset, or one for each cell of the axis that drives its shift.
 * The array begins with each axis's driver, or -1, and the place of its first offset.
 */
final class Offsets {
  private Offsets() {}

  /** Returns a carry in which every offset is 0. */
  static double[] none(Lattice lattice, int[] drivers) {
    double[] header = new double[2 * drivers.length];
    int length = header.length;
    for (int axis = 0; axis < drivers.length; axis++) {
      header[2 * axis] = drivers[axis];
      header[2 * axis + 1] = length;
      length += drivers[axis] < 0 ? 1 : lattice.cells[drivers[axis]];
    }
    return Arrays.copyOf(header, length);
  }

  /** Returns the carry of a marginal, in which offsets that depend on a lost axis are averaged. */
  static double[] project(Lattice lattice, Weights weights, Lattice kept) {
    int[] axes = kept.axes.stream().mapToInt(lattice::indexOf).toArray();
    int[] drivers =
        Arrays.stream(axes)
            .map(a -> driver(weights, a))
            .map(d -> d < 0 ? -1 : kept.axes.indexOf(lattice.axes.get(d)))
            .toArray();
    double[] carry = none(kept, drivers);
    double[][] marginals = GridMoments.axisMarginals(lattice, weights);
    for (int k = 0; k < axes.length; k++) {
      int driver = driver(weights, axes[k]);
      double[] shares = driver < 0 ? new double[] {1} : marginals[driver];
      for (int i = 0; i < shares.length; i++) {
        carry[start(carry, k) + (drivers[k] < 0 ? 0 : i)] +=
            get(weights, axes[k], i) * (drivers[k] < 0 ? shares[i] : 1);
      }
    }
    return carry;
  }

  static int start(double[] carry, int axis) {
    return (int) carry[2 * axis + 1];
  }

  static int driver(Weights weights, int axis) {
    return weights.carryLength() == 0 ? -1 : (int) weights.carry(2 * axis);
  }

  static double get(Weights weights, int axis, int driverCell) {
    return weights.carryLength() == 0
        ? 0
        : weights.carry((int) weights.carry(2 * axis + 1) + driverCell);
  }
}

package io.github.bayesfilter.learning;

import java.util.Arrays;
import java.util.stream.IntStream;

/** How finely one coordinate of some readings is resolved, which sets its least variance. */
final class Resolution {
  private static final int KEPT = 1024;

  private final double[] values = new double[KEPT];
  private final double[] changes = new double[KEPT];
  private int valueCount;
  private int changeCount;
  private double previous;
  private double finest = Double.POSITIVE_INFINITY;

  void add(double value) {
    double change = Math.abs(value - previous);
    if (valueCount > 0 && change > 0) {
      finest = change < finest ? change : finest;
      if (changeCount < KEPT) {
        changes[changeCount++] = change;
      }
    }
    if (valueCount < KEPT) {
      values[valueCount++] = value;
    }
    previous = value;
  }

  /**
   * Returns the variance of rounding to the finest step in the data, or that of a thousandth of a
   * small change between readings if that is more. Readings that never change say nothing of their
   * scale, and get 1e-8 of their square, or of the variance given.
   */
  double floor(double otherwise) {
    double floor = 1e-8 * (previous == 0 ? otherwise : previous * previous);
    if (changeCount > 0) {
      Arrays.sort(values, 0, valueCount);
      Arrays.sort(changes, 0, changeCount);
      double step =
          IntStream.range(1, valueCount)
              .mapToDouble(k -> values[k] - values[k - 1])
              .filter(gap -> gap > 0)
              .reduce(finest, Math::min);
      floor = Math.max(step * step / 12, Math.pow(1e-3 * changes[changeCount / 4], 2));
    }
    return Math.max(2 * Normals.LEAST_VARIANCE, floor);
  }
}

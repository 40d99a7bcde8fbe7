package io.github.bayesfilter.planning.bounds;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A belief over a region's states, as its entries above zero. Those that differ by rounding are
 * equal.
 */
final class Point {
  final int[] states;
  final double[] weights;
  int count;

  Point(int capacity) {
    states = new int[capacity];
    weights = new double[capacity];
  }

  void add(int state, double weight) {
    if (weight > 0) {
      states[count] = state;
      weights[count++] = weight;
    }
  }

  /** Divides by the sum, and returns that. */
  double normalise() {
    double sum = 0;
    for (int i = 0; i < count; i++) {
      sum += weights[i];
    }
    for (int i = 0; i < count; i++) {
      weights[i] /= sum;
    }
    return sum;
  }

  double dot(double[] values) {
    double even = 0;
    double odd = 0;
    int i = 0;
    for (; i < count - 1; i += 2) {
      even += weights[i] * values[states[i]];
      odd += weights[i + 1] * values[states[i + 1]];
    }
    return even + odd + (i < count ? weights[i] * values[states[i]] : 0);
  }

  Point copy() {
    Point copy = new Point(count);
    System.arraycopy(states, 0, copy.states, 0, count);
    System.arraycopy(weights, 0, copy.weights, 0, count);
    copy.count = count;
    return copy;
  }

  private long rounded(int i) {
    return (Double.doubleToRawLongBits(weights[i]) + (1 << 11)) >> 12;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Point that
        && Arrays.equals(states, 0, count, that.states, 0, that.count)
        && IntStream.range(0, count).allMatch(i -> rounded(i) == that.rounded(i));
  }

  @Override
  public int hashCode() {
    long hash = 0;
    for (int i = 0; i < count; i++) {
      hash = (hash + rounded(i) + states[i]) * 0x9E3779B97F4A7C15L;
    }
    return Long.hashCode(hash);
  }
}

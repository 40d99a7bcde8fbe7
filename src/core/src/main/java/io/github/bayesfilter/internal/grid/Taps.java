package io.github.bayesfilter.internal.grid;

import java.util.Arrays;

/** The chances of moving by each of a run of whole numbers of cells along one axis. */
public final class Taps {
  /** The least chance above zero. With no smaller one, a wide pass needs no headroom. */
  public static final double LEAST = 1e-200;

  /** Rounding in a user's units must not turn a whole number of cells into a split. */
  private static final double ROUNDING = 1e-9;

  /** Entry k is the chance of moving by {@code first + k}. */
  double[] weights = new double[3];

  int first;
  int count;

  Taps() {}

  /** Sets chances that are centred on a move of 0. */
  public void setKernel(double[] kernel) {
    resize(kernel.length / 2);
    System.arraycopy(kernel, 0, weights, 0, count);
  }

  /** Moves the chances on by a fraction from -0.5 to 0.5, which splits each between two cells. */
  public void split(double fraction) {
    if (Math.abs(fraction) >= ROUNDING) {
      weights = weights.length > count ? weights : Arrays.copyOf(weights, count + 1);
      first -= fraction < 0 ? 1 : 0;
      double up = fraction < 0 ? 1 + fraction : fraction;
      weights[count++] = 0;
      for (int k = count - 1; k >= 0; k--) {
        double weight = weights[k] * (1 - up) + (k > 0 ? weights[k - 1] * up : 0);
        weights[k] = weight > 0 ? Math.max(LEAST, weight) : 0;
      }
    }
  }

  /**
   * Sets a Gaussian, and returns its mean. Splitting a fraction f between two cells has the
   * variance f(1 - f), so the mean is as much of the fraction as the variance and the allowance
   * permit.
   *
   * @param fraction the mean wanted, from -0.5 to 0.5 cells
   * @param variance in square cells
   * @param allowance the variance that the split may add
   */
  public double setGaussian(double fraction, double variance, double allowance) {
    double room = variance + allowance;
    double most = room >= 0.25 ? 0.5 : 2 * room / (1 + Math.sqrt(1 - 4 * room));
    double size = Math.abs(fraction) < ROUNDING ? 0 : Math.min(most, Math.abs(fraction));
    double mean = Math.copySign(size, fraction);
    double rest = variance;
    if (variance > 0.5) {
      rest = Math.clamp(variance - sampleGaussian(variance - 1.0 / 3), 0.25, 0.75);
    } else {
      resize(1);
      weights[1] = 1;
    }
    // Three taps give the mean, and the variance that is still missing, exactly.
    double square = rest + mean * mean < size * (1 + ROUNDING) ? size : rest + mean * mean;
    double down = (square - mean) / 2;
    double up = (square + mean) / 2;
    double previous = 0;
    for (int k = 0; k < count; k++) {
      double own = weights[k];
      double weight =
          previous * up + own * (1 - square) + (k + 1 < count ? weights[k + 1] * down : 0);
      weights[k] = weight < LEAST ? 0 : weight;
      previous = own;
    }
    return mean;
  }

  /** Fills all taps but the two outermost with a centred Gaussian, and returns its variance. */
  private double sampleGaussian(double variance) {
    int radius = (int) (4 * Math.sqrt(variance));
    resize(radius + 1);
    double sum = 0;
    double moment = 0;
    for (int k = -radius; k <= radius; k++) {
      double weight = Math.exp(-0.5 * k * k / variance);
      weights[k - first] = weight;
      sum += weight;
      moment += weight * k * k;
    }
    scale(1 / sum);
    return moment / sum;
  }

  /** Adds a whole number of cells to every move, and merges moves that end alike on the axis. */
  public void place(double whole, int cells, boolean wraps) {
    // A move of many turns stays longer than the axis, since it would meet any obstacle.
    int reach = (count / cells + 2) * cells;
    first += (int) (Math.abs(whole) < reach ? whole : Math.copySign(reach, whole) + whole % cells);
    int period = wraps ? cells : 1;
    for (; count > period && first + count - period >= cells; count--) {
      weights[count - 1 - period] += weights[count - 1];
    }
    int skipped = 0;
    for (; count - skipped > period && first + skipped + period <= 1 - cells; skipped++) {
      weights[skipped + period] += weights[skipped];
    }
    while (weights[skipped] == 0) {
      skipped++;
    }
    first += skipped;
    count -= skipped;
    System.arraycopy(weights, skipped, weights, 0, count);
    while (weights[count - 1] == 0) {
      count--;
    }
  }

  void scale(double factor) {
    for (int k = 0; k < count; k++) {
      weights[k] *= factor;
    }
  }

  boolean isStill() {
    return count == 1 && first == 0;
  }

  double leastPositive() {
    double least = 1;
    for (int k = 0; k < count; k++) {
      least = weights[k] > 0 && weights[k] < least ? weights[k] : least;
    }
    return least;
  }

  private void resize(int radius) {
    first = -radius;
    count = 2 * radius + 1;
    if (weights.length < count) {
      weights = new double[Math.max(count, 2 * weights.length)];
    }
    Arrays.fill(weights, 0, count, 0);
  }
}

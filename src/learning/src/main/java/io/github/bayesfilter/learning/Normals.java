package io.github.bayesfilter.learning;

import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.internal.Checks;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.ejml.data.DMatrixRMaj;

/** A normal distribution for each state, checked and laid out for reading all states at once. */
final class Normals {
  /** With these bounds a squared distance cannot overflow. */
  static final double LARGEST = 1e90;

  static final double LEAST_VARIANCE = 1e-100;

  /** From this many states a loop over them pays for starting it. */
  private static final int LONG_LOOP = 5;

  final int size;
  final int dimensions;
  final boolean full;

  /** By coordinate and then state. */
  final double[][] centres;

  /** By state; without {@link #full}, each has the one row of its diagonal. */
  final double[][][] spreads;

  private final DMatrixRMaj[] roots;

  /** If full, each state's inverse root; otherwise, by coordinate, -1 / (2 variance). */
  private final double[][] factors;

  private final double[] constants;

  Normals(StateSpace<?> states, double[][] means, double[][][] covariances, boolean full) {
    size = states.size();
    this.full = full;
    Checks.requireLength(means.length, size, "Means", "state");
    Checks.requireLength(covariances.length, size, "Variances", "state");
    dimensions = means[0].length;
    Checks.requirePositive(dimensions, "The number of coordinates");
    centres = new double[dimensions][size];
    spreads = new double[size][][];
    roots = new DMatrixRMaj[size];
    factors = full ? new double[size][] : new double[dimensions][size];
    constants = new double[size];
    for (int i = 0; i < size; i++) {
      set(i, " of state " + states.get(i), means[i], covariances[i]);
    }
  }

  private void set(int i, String whose, double[] mean, double[][] covariance) {
    Checks.requireLength(mean.length, dimensions, "The mean" + whose, "coordinate");
    Checks.requireLength(
        covariance.length, full ? dimensions : 1, "The covariance" + whose, "coordinate");
    for (double[] row : covariance) {
      Checks.requireLength(row.length, dimensions, "The variance" + whose, "coordinate");
    }
    spreads[i] = Arrays.stream(covariance).map(double[]::clone).toArray(double[][]::new);
    for (int c = 0; c < dimensions; c++) {
      centres[c][i] = checked(mean[c], "The mean" + whose);
      if (!(variance(i, c) >= LEAST_VARIANCE && variance(i, c) <= 1e200)) {
        throw new IllegalArgumentException(
            "The variance" + whose + " is " + variance(i, c) + "; expected 1e-100 to 1e200");
      }
    }
    if (full) {
      roots[i] = Covariances.root(spreads[i], "The covariance" + whose);
      factors[i] = Covariances.inverse(roots[i]);
    }
    for (int c = 0; c < dimensions; c++) {
      constants[i] -= Math.log(Math.sqrt(2 * Math.PI) * root(i, c, c));
      if (!full) {
        factors[c][i] = -0.5 / variance(i, c);
      }
    }
  }

  static double checked(double value, String what) {
    if (!(Math.abs(value) <= LARGEST)) {
      throw new IllegalArgumentException(
          what + " is " + value + "; expected a number from -1e90 to 1e90");
    }
    return value;
  }

  double variance(int state, int c) {
    return spreads[state][full ? c : 0][c];
  }

  private double root(int state, int r, int c) {
    return full ? roots[state].get(r, c) : r == c ? Math.sqrt(variance(state, c)) : 0;
  }

  /** Returns one coordinate of a {@code Double} or a {@code double[]}. */
  static double coordinate(Object reading, int c) {
    return reading instanceof double[] vector ? vector[c] : ((Number) reading).doubleValue();
  }

  void requireValid(Object reading) {
    if (reading instanceof double[] vector) {
      Checks.requireLength(vector.length, dimensions, "The reading", "coordinate");
    } else if (!(reading instanceof Number) || full || dimensions > 1) {
      throw new IllegalArgumentException(
          "The reading is " + reading + "; expected a double[" + dimensions + "]");
    }
    for (int c = 0; c < dimensions; c++) {
      checked(coordinate(reading, c), "The reading");
    }
  }

  /** Writes the log density of a valid reading in each state to an array. */
  void logDensities(Object reading, double[] logs) {
    if (full || size < LONG_LOOP) {
      for (int i = 0; i < size; i++) {
        logs[i] = logDensity(reading, i);
      }
      return;
    }
    System.arraycopy(constants, 0, logs, 0, size);
    for (int c = 0; c < dimensions; c++) {
      double x = coordinate(reading, c);
      double[] centre = centres[c];
      double[] factor = factors[c];
      for (int i = 0; i < size; i++) {
        logs[i] += (x - centre[i]) * (x - centre[i]) * factor[i];
      }
    }
  }

  double logDensity(Object reading, int state) {
    if (full) {
      return constants[state] - 0.5 * squaredDistance(state, (double[]) reading);
    }
    double log = constants[state];
    for (int c = 0; c < dimensions; c++) {
      double gap = coordinate(reading, c) - centres[c][state];
      log += gap * gap * factors[c][state];
    }
    return log;
  }

  private double squaredDistance(int state, double[] x) {
    double[] whitening = factors[state];
    double sum = 0;
    for (int r = 0; r < dimensions; r++) {
      double y = 0;
      for (int c = 0; c <= r; c++) {
        y += whitening[r * dimensions + c] * (x[c] - centres[c][state]);
      }
      sum += y * y;
    }
    return sum;
  }

  double[] sample(int state, RandomGenerator random) {
    double[] x = Shares.column(centres, state);
    for (int c = 0; c < dimensions; c++) {
      double noise = random.nextGaussian();
      for (int r = c; r < (full ? dimensions : c + 1); r++) {
        x[r] += root(state, r, c) * noise;
      }
    }
    return x;
  }
}

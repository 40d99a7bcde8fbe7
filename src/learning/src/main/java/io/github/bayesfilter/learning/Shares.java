package io.github.bayesfilter.learning;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;

/**
 * The arithmetic of one categorical distribution, which priors, rows and mixtures have in common.
 */
final class Shares {
  /** Less weight than this is no evidence: its sums may have lost digits to underflow. */
  static final double NEGLIGIBLE = 1e-100;

  private Shares() {}

  /** Returns the counts as shares. A zero stays zero, and with no counts all stays as it was. */
  static double[] fit(double[] current, double[] counts, double pseudocount) {
    double[] shares = new double[current.length];
    double total = 0;
    for (int k = 0; k < shares.length; k++) {
      shares[k] = current[k] > 0 ? counts[k] + pseudocount : 0;
      total += shares[k];
    }
    if (total < NEGLIGIBLE) {
      return current;
    }
    for (int k = 0; k < shares.length; k++) {
      shares[k] /= total;
    }
    return shares;
  }

  /** Returns random shares with the same zeros. */
  static double[] scatter(double[] current, RandomGenerator random) {
    return fit(
        current,
        Arrays.stream(current).map(p -> p * Math.exp(random.nextGaussian())).toArray(),
        1e-3 / current.length);
  }

  static double logPrior(double pseudocount, double[]... rows) {
    return pseudocount == 0 ? 0 : pseudocount * positive(rows).map(Math::log).sum();
  }

  static long parameters(double[]... rows) {
    return positive(rows).count() - rows.length;
  }

  private static DoubleStream positive(double[][] rows) {
    return Arrays.stream(rows).flatMapToDouble(Arrays::stream).filter(p -> p > 0);
  }

  /** Fits {@code current[state][k]} to {@code counts[k][state]}. */
  static double[][] fitByColumns(double[][] current, double[][] counts, double pseudocount) {
    double[][] rows = new double[current.length][];
    Arrays.setAll(rows, state -> fit(current[state], column(counts, state), pseudocount));
    return rows;
  }

  static double[] column(double[][] rows, int index) {
    return Arrays.stream(rows).mapToDouble(row -> row[index]).toArray();
  }
}

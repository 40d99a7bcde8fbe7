package io.github.bayesfilter.internal;

/** A weighted sum of the outer products of deviations from a mean. */
public final class Covariance {
  private final double[][] sums;

  /** Creates an empty sum for vectors of a length. */
  public Covariance(int dimension) {
    sums = new double[dimension][dimension];
  }

  /** Adds one deviation. */
  public void add(double[] deviation, double weight) {
    for (int i = 0; i < sums.length; i++) {
      for (int j = 0; j <= i; j++) {
        sums[i][j] += weight * deviation[i] * deviation[j];
      }
    }
  }

  /** Returns the sum, which is exactly symmetric. */
  public double[][] matrix() {
    for (int i = 0; i < sums.length; i++) {
      for (int j = 0; j < i; j++) {
        sums[j][i] = sums[i][j];
      }
    }
    return sums;
  }
}

package io.github.bayesfilter.grid;

import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.internal.Covariance;
import io.github.bayesfilter.internal.LogSum;
import java.util.Arrays;

/** The marginals and moments of a belief on a grid. */
final class GridMoments {
  /** Below this, a plain sum may lack terms that rounded to 0. */
  private static final double TINY = 1e-250;

  private GridMoments() {}

  static double[] mean(Lattice lattice, Weights weights) {
    double[][] marginals = axisMarginals(lattice, weights);
    double[] mean = new double[marginals.length];
    for (int a = 0; a < mean.length; a++) {
      Axis axis = lattice.axes.get(a);
      int driver = Offsets.driver(weights, a);
      double cells = axis.wraps() ? circularMean(marginals[a]) : linearMean(marginals[a]);
      double[] shares = driver < 0 ? new double[] {1} : marginals[driver];
      for (int i = 0; i < shares.length; i++) {
        cells += shares[i] * Offsets.get(weights, a, i);
      }
      mean[a] = axis.wrap(axis.centre(0) + cells * axis.width());
    }
    return mean;
  }

  private static double linearMean(double[] shares) {
    double mean = 0;
    for (int i = 0; i < shares.length; i++) {
      mean += shares[i] * i;
    }
    return mean;
  }

  private static double circularMean(double[] shares) {
    double step = 2 * Math.PI / shares.length;
    double sine = 0;
    double cosine = 0;
    for (int i = 0; i < shares.length; i++) {
      sine += shares[i] * Math.sin(i * step);
      cosine += shares[i] * Math.cos(i * step);
    }
    return Math.atan2(sine, cosine) / step;
  }

  /** Sums the marginal of every axis in one pass. */
  static double[][] axisMarginals(Lattice lattice, Weights weights) {
    double[][] marginals =
        Arrays.stream(lattice.cells).mapToObj(double[]::new).toArray(double[][]::new);
    int last = marginals.length - 1;
    double[] inner = marginals[last];
    for (int start = 0; start < lattice.size; start += inner.length) {
      double sum = weights.addProbabilities(start, inner);
      for (int axis = 0; axis < last; axis++) {
        marginals[axis][lattice.position(start, axis)] += sum;
      }
    }
    return marginals;
  }

  static double[][] covariance(Lattice lattice, Weights weights) {
    double[] mean = mean(lattice, weights);
    Covariance covariance = new Covariance(mean.length);
    Cursor cursor = new Cursor(lattice).moveTo(0, weights);
    for (int cell = 0; cell < lattice.size; cell++) {
      double p = weights.probability(cell);
      if (p > 0) {
        double[] deviation = cursor.coordinates();
        for (int a = 0; a < mean.length; a++) {
          deviation[a] = lattice.axes.get(a).difference(deviation[a], mean[a]);
        }
        covariance.add(deviation, p);
      }
      cursor.advance(weights);
    }
    return covariance.matrix();
  }

  static double[] logMarginal(Lattice lattice, Weights weights, Lattice kept) {
    int[] strides = new int[lattice.cells.length];
    for (int k = 0; k < kept.cells.length; k++) {
      strides[lattice.indexOf(kept.axes.get(k))] = kept.strides[k];
    }
    double[] sums = new double[kept.size];
    project(lattice, strides, (cell, target) -> sums[target] += weights.probability(cell));
    double[] logs = new double[kept.size];
    Arrays.setAll(logs, i -> sums[i] < TINY ? Double.NEGATIVE_INFINITY : Math.log(sums[i]));
    if (Arrays.stream(sums).anyMatch(sum -> sum < TINY)) {
      project(
          lattice,
          strides,
          (cell, target) -> {
            if (sums[target] < TINY) {
              logs[target] = LogSum.of(logs[target], weights.logProbability(cell));
            }
          });
    }
    return logs;
  }

  private interface Projection {
    void visit(int cell, int target);
  }

  private static void project(Lattice lattice, int[] strides, Projection projection) {
    int last = strides.length - 1;
    for (int start = 0; start < lattice.size; start += lattice.cells[last]) {
      int target = 0;
      for (int axis = 0; axis < last; axis++) {
        target += lattice.position(start, axis) * strides[axis];
      }
      for (int i = 0; i < lattice.cells[last]; i++) {
        projection.visit(start + i, target + i * strides[last]);
      }
    }
  }
}

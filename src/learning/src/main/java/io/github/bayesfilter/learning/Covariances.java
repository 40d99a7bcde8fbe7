package io.github.bayesfilter.learning;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;

/** The factorisations of covariance matrices. */
final class Covariances {
  private Covariances() {}

  /** Returns the lower Cholesky factor; {@code what} names a matrix that has none. */
  static DMatrixRMaj root(double[][] covariance, String what) {
    int d = covariance.length;
    for (int r = 0; r < d; r++) {
      for (int c = 0; c < r; c++) {
        if (!(Math.abs(covariance[r][c] - covariance[c][r])
            <= 1e-9 * Math.sqrt(covariance[r][r] * covariance[c][c]))) {
          throw new IllegalArgumentException(
              "%s is not symmetric and finite at row %d, column %d".formatted(what, r, c));
        }
      }
    }
    var cholesky = DecompositionFactory_DDRM.chol(d, true);
    if (!cholesky.decompose(new DMatrixRMaj(covariance))) {
      throw new IllegalArgumentException(what + " is not positive definite");
    }
    return cholesky.getT(null);
  }

  /** Returns the inverse of a lower triangular matrix, row after row. */
  static double[] inverse(DMatrixRMaj root) {
    double[] inverse = root.data.clone();
    TriangularSolver_DDRM.invertLower(inverse, root.numRows);
    return inverse;
  }

  /**
   * Raises each eigenvalue to at least 1, in units in which each coordinate's floor is 1. Of all
   * matrices that keep to the floors, this is the most likely one.
   */
  static double[][] clamp(double[][] covariance, double[] floors) {
    int d = floors.length;
    // Where coordinates are all but collinear, a floor far below their variance would be rounded
    // away.
    double[] units =
        IntStream.range(0, d)
            .mapToDouble(c -> Math.sqrt(Math.max(floors[c], 1e-9 * covariance[c][c])))
            .toArray();
    DMatrixRMaj scaled = new DMatrixRMaj(d, d);
    Arrays.setAll(scaled.data, k -> covariance[k / d][k % d] / (units[k / d] * units[k % d]));
    var eigen = DecompositionFactory_DDRM.eig(d, true, true);
    if (!eigen.decompose(scaled)) {
      throw new IllegalStateException(
          "No eigenvalues were found for " + Arrays.deepToString(covariance));
    }
    double[][] clamped = Arrays.stream(covariance).map(double[]::clone).toArray(double[][]::new);
    for (int k = 0; k < d; k++) {
      double lack = 1 - eigen.getEigenvalue(k).real;
      double[] v = Objects.requireNonNull(eigen.getEigenVector(k)).data;
      for (int at = 0; at < d * d && lack > 0; at++) {
        clamped[at / d][at % d] +=
            lack * ((v[at / d] * units[at / d]) * (v[at % d] * units[at % d]));
      }
    }
    return clamped;
  }
}

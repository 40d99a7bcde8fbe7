package io.github.bayesfilter.benchmarks.peers;

import io.github.bayesfilter.benchmarks.SparseProblem;
import java.util.Arrays;
import java.util.function.DoubleSupplier;
import org.ejml.data.DMatrixSparseCSC;
import org.ejml.sparse.csc.mult.MatrixVectorMult_DSCC;

/** Sparse filtering with a loop over EJML. */
final class SparsePeers {
  private SparsePeers() {}

  static DoubleSupplier ejml(SparseProblem problem) {
    int size = problem.targets.length / SparseProblem.FAN;
    // A state's successors are a column of the transpose.
    DMatrixSparseCSC matrix = new DMatrixSparseCSC(size, size, problem.targets.length);
    Arrays.setAll(matrix.col_idx, column -> SparseProblem.FAN * column);
    matrix.nz_rows = problem.targets;
    matrix.nz_values = problem.probabilities;
    matrix.nz_length = problem.targets.length;
    double[] belief = new double[size];
    double[] predicted = new double[size];
    return new PlainFilter(
        belief,
        predicted,
        () -> MatrixVectorMult_DSCC.mult(matrix, belief, 0, predicted, 0),
        problem.readings.likelihoods(),
        problem.readings.symbols());
  }
}

package io.github.bayesfilter.benchmarks.peers;

import dev.ludovic.netlib.blas.BLAS;
import dev.ludovic.netlib.blas.JavaBLAS;
import io.github.bayesfilter.benchmarks.DenseProblem;
import io.github.bayesfilter.benchmarks.Inputs;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.openblas.global.openblas_nolapack;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.mult.MatrixVectorMult_DDRM;
import smile.sequence.HMM;
import smile.tensor.DenseMatrix;

/** Dense filtering with Smile, and with loops over three linear algebra libraries. */
final class DensePeers {
  private final DenseProblem problem;
  private final int size;
  private final double[] belief;
  private final double[] predicted;

  private DensePeers(DenseProblem problem) {
    this.problem = problem;
    size = problem.transitions.length;
    belief = new double[size];
    predicted = new double[size];
  }

  static Map<String, Supplier<DoubleSupplier>> of(DenseProblem problem) {
    DensePeers peers = new DensePeers(problem);
    Map<String, Supplier<DoubleSupplier>> ways = new LinkedHashMap<>();
    // Past this size these two are several times slower than the rest, and take long to time.
    if (peers.size <= 128) {
      ways.put("Smile", peers::smile);
      ways.put("EJML", peers::ejml);
    }
    ways.put("netlib", peers::netlib);
    ways.put("OpenBLAS", peers::openBlas);
    return ways;
  }

  private DoubleSupplier smile() {
    HMM model =
        new HMM(
            problem.firstPrediction(),
            DenseMatrix.of(problem.transitions),
            DenseMatrix.of(problem.emissions));
    return () -> model.logp(problem.symbols);
  }

  private DoubleSupplier ejml() {
    DMatrixRMaj matrix = new DMatrixRMaj(Inputs.transpose(problem.transitions));
    DMatrixRMaj in = DMatrixRMaj.wrap(size, 1, belief);
    DMatrixRMaj out = DMatrixRMaj.wrap(size, 1, predicted);
    return loop(() -> MatrixVectorMult_DDRM.mult(matrix, in, out));
  }

  private DoubleSupplier netlib() {
    BLAS blas = JavaBLAS.getInstance();
    if (!blas.getClass().getSimpleName().equals("VectorBLAS")) {
      throw new IllegalStateException("netlib is not on its vector path: " + blas);
    }
    double[] matrix = Inputs.flatten(problem.transitions);
    return loop(() -> blas.dgemv("N", size, size, 1, matrix, size, belief, 1, 0, predicted, 1));
  }

  private DoubleSupplier openBlas() {
    openblas_nolapack.blas_set_num_threads(1);
    // Native buffers, since the binding would copy a Java matrix at every call.
    DoublePointer matrix = new DoublePointer(Inputs.flatten(problem.transitions));
    DoublePointer in = new DoublePointer(size);
    DoublePointer out = new DoublePointer(size);
    var inView = in.asBuffer();
    var outView = out.asBuffer();
    int order = openblas_nolapack.CblasColMajor;
    int plain = openblas_nolapack.CblasNoTrans;
    return loop(() -> {
      inView.put(0, belief);
      openblas_nolapack.cblas_dgemv(order, plain, size, size, 1, matrix, size, in, 1, 0, out, 1);
      outView.get(0, predicted);
    });
  }

  private DoubleSupplier loop(Runnable predict) {
    return new PlainFilter(
        belief, predicted, predict, Inputs.transpose(problem.emissions), problem.symbols);
  }
}

package io.github.bayesfilter.benchmarks.peers;

import io.github.bayesfilter.benchmarks.DenseProblem;
import io.github.bayesfilter.benchmarks.Peers;
import io.github.bayesfilter.benchmarks.Problem;
import io.github.bayesfilter.benchmarks.SparseProblem;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/** Picks the Java peers that get a problem right. */
public final class JavaPeers implements Peers {
  /** Creates the peers. */
  public JavaPeers() {}

  @Override
  public Map<String, Supplier<DoubleSupplier>> solving(Problem problem) {
    if (problem instanceof DenseProblem dense && !dense.underflows()) {
      return DensePeers.of(dense);
    }
    if (problem instanceof SparseProblem sparse && !sparse.floored()) {
      return Map.of("EJML", () -> SparsePeers.ejml(sparse));
    }
    return Map.of();
  }
}

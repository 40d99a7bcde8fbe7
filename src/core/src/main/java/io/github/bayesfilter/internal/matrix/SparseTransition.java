package io.github.bayesfilter.internal.matrix;

import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.engine.Workspace;
import org.jspecify.annotations.Nullable;

/** A transition that stores only the entries above zero. */
final class SparseTransition extends Transition {
  private final SparseRows outgoing;
  private volatile @Nullable SparseRows incoming;

  SparseTransition(SparseRows outgoing, double least, double leastPositive) {
    super(outgoing.size);
    this.outgoing = outgoing;
    setBounds(least, leastPositive);
  }

  @Override
  public double probability(int from, int to) {
    return outgoing.get(from, to);
  }

  @Override
  public int successors(int from, int[] states, double[] probabilities) {
    return outgoing.copyRow(from, states, probabilities);
  }

  @Override
  public int predecessors(int to, int[] states, double[] probabilities) {
    SparseRows columns = incoming;
    if (columns == null) {
      columns = outgoing.transpose();
      incoming = columns;
    }
    return columns.copyRow(to, states, probabilities);
  }

  @Override
  protected void multiplyForward(double[] in, double[] out, Workspace workspace) {
    outgoing.scatter(in, out);
  }

  @Override
  protected void multiplyBackward(double[] in, double[] out, Workspace workspace) {
    outgoing.gather(in, out);
  }
}

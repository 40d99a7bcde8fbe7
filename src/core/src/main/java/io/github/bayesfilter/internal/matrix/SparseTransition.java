package io.github.bayesfilter.internal.matrix;

import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.engine.Workspace;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A transition that stores only the entries above zero, by columns or by rows. The other form is
 * built on first use, and a race builds it twice.
 */
final class SparseTransition extends Transition {
  private final boolean byColumns;
  private volatile @Nullable SparseRows rows;
  private volatile @Nullable SlicedColumns columns;
  private volatile double @Nullable [] logs;

  /** Columns multiply faster, and pay for their layout if the transition is used more than once. */
  SparseTransition(SparseRows source, boolean byColumns, double least, double leastPositive) {
    super(source.size);
    this.byColumns = byColumns;
    rows = byColumns ? null : source;
    columns = byColumns ? new SlicedColumns(source) : null;
    setBounds(least, leastPositive);
  }

  @Override
  public double probability(int from, int to) {
    return columns().get(from, to);
  }

  @Override
  public int successors(int from, int[] states, double[] probabilities) {
    return rows().copyRow(from, states, probabilities);
  }

  @Override
  public int predecessors(int to, int[] states, double[] probabilities) {
    return columns().copyColumn(to, states, probabilities);
  }

  @Override
  protected void multiplyForward(double[] in, double[] out, Workspace workspace) {
    if (byColumns) {
      columns().multiply(in, out, workspace);
    } else {
      rows().scatter(in, out);
    }
  }

  @Override
  protected void multiplyBackward(double[] in, double[] out, Workspace workspace) {
    rows().gather(in, out);
  }

  @Override
  public void maxForward(double[] in, double[] out, Workspace workspace) {
    SparseRows entries = rows();
    double[] known = logs;
    if (known == null) {
      known = Arrays.stream(entries.values, 0, entries.starts[size()]).map(Math::log).toArray();
      logs = known;
    }
    entries.maximise(known, in, out);
  }

  private SparseRows rows() {
    SparseRows known = rows;
    if (known == null) {
      known = columns().toRows();
      rows = known;
    }
    return known;
  }

  private SlicedColumns columns() {
    SlicedColumns known = columns;
    if (known == null) {
      known = new SlicedColumns(rows());
      columns = known;
    }
    return known;
  }
}

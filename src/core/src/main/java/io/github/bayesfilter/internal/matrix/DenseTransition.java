package io.github.bayesfilter.internal.matrix;

import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.engine.Workspace;
import io.github.bayesfilter.internal.Limits;
import io.github.bayesfilter.internal.kernel.Kernel;
import io.github.bayesfilter.internal.kernel.LogMatrix;
import io.github.bayesfilter.internal.kernel.Matrix;
import org.jspecify.annotations.Nullable;

/** A transition that stores every entry. */
final class DenseTransition extends Transition {
  /** From this size a matrix outgrows the first cache, and the order of its pieces matters. */
  private static final int LARGE = 80;

  /** From this size a product is worth sharing between threads. */
  private static final int SHARED = 384;

  private final Layout forward;
  private volatile @Nullable Layout backward;
  private volatile @Nullable LogMatrix logs;

  private record Layout(Matrix matrix, int size) implements Workspace.Pieces {
    @Override
    public void run(double[] in, double[] out, int piece) {
      matrix.multiply(in, out, piece);
    }

    void multiply(double[] in, double[] out, Workspace workspace) {
      if (workspace.hasExecutor() || !matrix.multiplyWhole(in, out)) {
        workspace.run(this, matrix.pieces(), in, out, size >= SHARED);
      }
    }
  }

  private record LogDecoder(LogMatrix logs) implements Decoder {
    @Override
    public void maxForward(double[] in, double[] out) {
      logs.maximise(in, out);
    }

    @Override
    public int predecessor(int to, double[] in, int at, double log, double score) {
      return logs.firstReaching(to, in, at, log, score);
    }
  }

  private final Matrix matrix;

  /** Takes over rows that are checked and {@linkplain Kernel#padded padded}. */
  DenseTransition(double[][] rows) {
    super(rows.length);
    matrix = Matrix.of(rows);
    forward = new Layout(matrix, rows.length);
    boolean anyZero = false;
    double least = 1;
    for (double[] row : rows) {
      for (int to = 0; to < rows.length; to++) {
        if (row[to] == 0) {
          anyZero = true;
        } else if (row[to] < least) {
          least = row[to];
        }
      }
    }
    setBounds(anyZero ? 0 : least, least);
  }

  /** Refuses a matrix that cannot be built, counting its rows and their packed copy. */
  static void requireRoom(int size) {
    long entries = (long) size * size;
    Limits.requireAtMost(entries, Limits.ENTRIES, "entries in a dense transition table");
    Limits.requireMemory(16 * entries, "a dense transition table");
  }

  @Override
  public double probability(int from, int to) {
    return matrix.get(from, to);
  }

  @Override
  public int successors(int from, int[] states, double[] probabilities) {
    return backward().matrix.column(from, states, probabilities);
  }

  @Override
  public int predecessors(int to, int[] states, double[] probabilities) {
    return matrix.column(to, states, probabilities);
  }

  @Override
  protected void multiplyForward(double[] in, double[] out, Workspace workspace) {
    forward.multiply(in, out, workspace);
  }

  @Override
  protected void multiplyBackward(double[] in, double[] out, Workspace workspace) {
    backward().multiply(in, out, workspace);
  }

  @Override
  protected void multiplyMany(double[][] in, double[][] out, int count, Workspace workspace) {
    if (!matrix.multiplyMany(in, out, count, workspace.tiles())) {
      super.multiplyMany(in, out, count, workspace);
    }
  }

  @Override
  protected double step(
      double[] belief, double[] likelihood, double[] predicted, Workspace workspace) {
    return size() < LARGE
        ? matrix.step(belief, likelihood, predicted)
        : super.step(belief, likelihood, predicted, workspace);
  }

  @Override
  protected double stepBackward(
      double[] message, double[] likelihood, double[] moved, Workspace workspace) {
    return size() < LARGE
        ? backward().matrix.step(message, likelihood, moved)
        : super.stepBackward(message, likelihood, moved, workspace);
  }

  @Override
  protected Stepper stepper(boolean forward, Workspace workspace) {
    return size() < LARGE
        ? (forward ? matrix : backward().matrix)::step
        : super.stepper(forward, workspace);
  }

  @Override
  public void maxForward(double[] in, double[] out, Workspace workspace) {
    logs().maximise(in, out);
  }

  @Override
  public int bestPredecessor(int to, double[] in, int at, Workspace workspace) {
    return logs().bestPredecessor(to, in, at);
  }

  @Override
  protected Decoder decoder() {
    return new LogDecoder(logs());
  }

  private LogMatrix logs() {
    LogMatrix known = logs;
    if (known == null) {
      known = Limits.build("the logarithms of a table", () -> Kernel.ACTIVE.logs(matrix));
      logs = known;
    }
    return known;
  }

  /** The transpose is built on first use, as filtering never needs it. A race builds it twice. */
  private Layout backward() {
    Layout layout = backward;
    if (layout == null) {
      requireRoom(size());
      double[][] columns = new double[size()][Kernel.padded(size())];
      for (int to = 0; to < size(); to++) {
        for (int from = 0; from < size(); from++) {
          columns[to][from] = matrix.get(from, to);
        }
      }
      layout = new Layout(Matrix.of(columns), size());
      backward = layout;
    }
    return layout;
  }
}

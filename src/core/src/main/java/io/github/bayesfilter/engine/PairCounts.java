package io.github.bayesfilter.engine;

import io.github.bayesfilter.internal.kernel.Kernel;
import java.util.Arrays;

/**
 * The expected number of times that each move of one transition was taken. A count is {@code
 * T[from][to]} times a sum of outer products, which a dense transition takes in batches.
 */
public final class PairCounts {

  /** While a step's terms stay below this, what plain doubles have flushed cannot matter. */
  private static final double LARGEST_TERM = 0x1p400;

  private final int[][] targets;
  private final double[][] probabilities;
  private final double[][] counts;
  private final int size;
  private final int stride;
  private final double[] before;
  private final double[][] after;
  private final double[][] sums;
  private final double[] scratch;
  private int waiting;

  /** Starts at zero for the moves that each state's row lists. It keeps the lists, unchanged. */
  public PairCounts(int[][] targets, double[][] probabilities) {
    this.targets = targets;
    this.probabilities = probabilities;
    size = targets.length;
    counts = Arrays.stream(targets).map(row -> new double[row.length]).toArray(double[][]::new);
    boolean dense =
        12 * Arrays.stream(targets).mapToLong(row -> row.length).sum() > (long) size * size;
    stride = dense ? Kernel.padded(size) : 0;
    int width = (size + 23) / 24 * 24;
    before = new double[Kernel.BATCH * stride];
    after = new double[dense ? Kernel.BATCH : 0][width];
    sums = new double[dense ? size : 0][width];
    scratch = Kernel.scratch(dense ? width : 0);
  }

  /** Adds the move into the current step of a streaming pass. */
  public void add(Smoothing pass) {
    double scale = pass.inverseMean;
    double share = 1 / pass.previous.total;
    if (!(scale * pass.followingTotal <= LARGEST_TERM)) {
      addExactly(pass);
    } else if (stride == 0) {
      addSparse(pass.previous.values, share, pass.following, scale);
    } else {
      setBefore(0, pass.previous.values, share);
      setAfter(0, pass.following, 0, scale);
      accept(1);
    }
  }

  /** Returns how many more outer products the batch takes; none if the transition is sparse. */
  int room() {
    return stride == 0 ? 0 : Kernel.BATCH - waiting;
  }

  /** Sets the left factor of the k-th product after those that are accepted. */
  void setBefore(int k, double[] belief, double factor) {
    Kernel.ACTIVE.scale(belief, 0, factor, before, (waiting + k) * stride, size);
  }

  /** Sets its right factor, and returns that. */
  double[] setAfter(int k, double[] messages, int from, double factor) {
    double[] row = after[waiting + k];
    Kernel.ACTIVE.scale(messages, from, factor, row, 0, size);
    return row;
  }

  void accept(int count) {
    waiting += count;
    if (waiting == Kernel.BATCH) {
      flush();
    }
  }

  /** Counts one listed move as taken. Its row must be in ascending order. */
  public void addOne(int from, int to) {
    counts[from][Arrays.binarySearch(targets[from], to)]++;
  }

  private void addSparse(double[] belief, double share, double[] following, double scale) {
    for (int from = 0; from < size; from++) {
      double weight = belief[from] * share;
      int[] to = targets[from];
      for (int k = 0; k < to.length && weight > 0; k++) {
        counts[from][k] += weight * (following[to[k]] * scale) * probabilities[from][k];
      }
    }
  }

  private void addExactly(Smoothing pass) {
    for (int from = 0; from < size; from++) {
      for (int k = 0; k < targets[from].length; k++) {
        counts[from][k] +=
            Math.exp(pass.logPair(from, targets[from][k], Math.log(probabilities[from][k])));
      }
    }
  }

  private void flush() {
    int count = (waiting + 3) & ~3;
    Arrays.fill(before, waiting * stride, count * stride, 0);
    Kernel.ACTIVE.addOuterProducts(before, stride, after, count, sums, scratch);
    waiting = 0;
  }

  /** Returns the counts so far, in the shape of the lists. They stay this object's own. */
  public double[][] counts() {
    flush();
    for (int from = 0; from < sums.length; from++) {
      for (int k = 0; k < targets[from].length; k++) {
        counts[from][k] += sums[from][targets[from][k]] * probabilities[from][k];
      }
      Arrays.fill(sums[from], 0);
    }
    return counts;
  }
}

package io.github.bayesfilter.planning.bounds;

import io.github.bayesfilter.internal.kernel.Kernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** The best of a region's alpha vectors. They are stored by state, so all are scored at once. */
final class LowerBound {
  private final List<Alpha> alphas = new ArrayList<>();
  private final int permanent;
  private final List<Point> witnesses = new ArrayList<>();
  private double[][] byState;
  private double[] scores = new double[8];

  /** The order in which the vectors came. */
  private long[] serials = new long[8];

  private long added;
  private int afterPruning;

  /** Starts from vectors that are never pruned. */
  LowerBound(int size, List<Alpha> first) {
    byState = new double[size][scores.length];
    first.forEach(this::append);
    permanent = first.size();
    afterPruning = permanent;
  }

  List<Alpha> alphas() {
    return List.copyOf(alphas);
  }

  long bytes() {
    return 8L * byState.length * (scores.length + witnesses.size());
  }

  /** Raises an estimate by the vectors that it has not seen, and returns its vector. */
  Alpha raise(Estimate estimate, Point belief) {
    int found = Arrays.binarySearch(serials, 0, alphas.size(), estimate.lowerSeen);
    int first = found < 0 ? -found - 1 : found + 1;
    if (first < alphas.size()) {
      int best = best(belief, first);
      if (scores[best] > estimate.lower) {
        estimate.lower = scores[best];
        estimate.alpha = alphas.get(best);
      }
      estimate.lowerSeen = added - 1;
    }
    return Objects.requireNonNull(estimate.alpha);
  }

  private int best(Point belief, int first) {
    int end = alphas.size();
    Kernel.ACTIVE.combineRows(
        byState, belief.states, belief.weights, belief.count, scores, first, end);
    int best = first;
    double largest = scores[first];
    for (int k = first + 1; k < end; k++) {
      if (scores[k] > largest) {
        largest = scores[k];
        best = k;
      }
    }
    return best;
  }

  /** Keeps the vectors that are best at a belief from now on. */
  void watch(Point belief) {
    witnesses.add(belief);
  }

  /** Adds a vector, after dropping those that no watched belief needs to within a tolerance. */
  void add(Alpha alpha, double tolerance) {
    if (alphas.size()
        > afterPruning + Math.max(16, Math.max(afterPruning / 4, witnesses.size() / 32))) {
      prune(tolerance);
    }
    append(alpha);
  }

  private void append(Alpha alpha) {
    int k = alphas.size();
    if (k == scores.length) {
      int capacity = Kernel.padded(k + k / 2);
      scores = new double[capacity];
      serials = Arrays.copyOf(serials, capacity);
      byState =
          Arrays.stream(byState).map(row -> Arrays.copyOf(row, capacity)).toArray(double[][]::new);
    }
    for (int s = 0; s < byState.length; s++) {
      byState[s][k] = alpha.values[s];
    }
    serials[k] = added++;
    alphas.add(alpha);
  }

  private void prune(double tolerance) {
    int[] kept = IntStream.range(0, alphas.size()).toArray();
    int count = permanent;
    for (Point witness : witnesses) {
      int best = best(witness, 0);
      int k = 0;
      // The first witness may be the start belief, whose value must never fall.
      double enough = scores[best] - (count == permanent ? 0 : tolerance);
      while (k < count && scores[kept[k]] < enough) {
        k++;
      }
      if (k == count) {
        kept[count++] = best;
      }
    }
    Arrays.sort(kept, 0, count);
    for (double[] row : byState) {
      for (int k = 0; k < count; k++) {
        row[k] = row[kept[k]];
      }
    }
    for (int k = 0; k < count; k++) {
      serials[k] = serials[kept[k]];
      alphas.set(k, alphas.get(kept[k]));
    }
    alphas.subList(count, alphas.size()).clear();
    afterPruning = count;
  }
}

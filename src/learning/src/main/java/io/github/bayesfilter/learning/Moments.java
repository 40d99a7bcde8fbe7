package io.github.bayesfilter.learning;

import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.internal.kernel.Kernel;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Weighted sums of readings, taken about each state's present mean so that no digits cancel. */
final class Moments {
  private final Normals present;
  private final double[] totals;
  private final double[][] firsts;

  /** The lower triangle row after row, or the diagonal; each entry has a sum for every state. */
  private final double[][] seconds;

  Moments(Normals present) {
    this.present = present;
    int d = present.dimensions;
    totals = new double[present.size];
    firsts = new double[d][present.size];
    seconds = new double[present.full ? d * (d + 1) / 2 : d][present.size];
  }

  void add(Object reading, double[] weights) {
    present.requireValid(reading);
    Kernel.ACTIVE.add(totals, weights, totals, totals.length);
    for (int r = 0; r < firsts.length; r++) {
      double x = Normals.coordinate(reading, r);
      double[] centre = present.centres[r];
      double[] first = firsts[r];
      double[] square = seconds[at(r, r)];
      for (int i = 0; i < first.length; i++) {
        double gap = x - centre[i];
        double weighted = weights[i] * gap;
        first[i] += weighted;
        square[i] += weighted * gap;
      }
      for (int c = 0; c < r && present.full; c++) {
        double y = Normals.coordinate(reading, c);
        double[] other = present.centres[c];
        double[] second = seconds[at(r, c)];
        for (int i = 0; i < second.length; i++) {
          second[i] += weights[i] * (x - centre[i]) * (y - other[i]);
        }
      }
    }
  }

  private int at(int r, int c) {
    return present.full ? Math.max(r, c) * (Math.max(r, c) + 1) / 2 + Math.min(r, c) : r;
  }

  List<double[]> sums() {
    return Stream.of(new double[][] {totals}, firsts, seconds).flatMap(Arrays::stream).toList();
  }

  Normals fit(StateSpace<?> states, double[] floors, boolean movesMeans, boolean movesSpreads) {
    double[][] means = new double[present.size][];
    double[][][] spreads = present.spreads.clone();
    for (int i = 0; i < present.size; i++) {
      boolean seen = totals[i] >= Shares.NEGLIGIBLE;
      double[] shift = new double[firsts.length];
      means[i] = Shares.column(present.centres, i);
      for (int c = 0; c < shift.length && seen && movesMeans; c++) {
        shift[c] = firsts[c][i] / totals[i];
        means[i][c] += shift[c];
      }
      if (movesSpreads) {
        spreads[i] = clamp(seen ? spread(i, shift) : spreads[i], floors);
      }
    }
    return new Normals(states, means, spreads, present.full);
  }

  private double[][] spread(int state, double[] shift) {
    double[][] spread = new double[present.full ? shift.length : 1][shift.length];
    for (int r = 0; r < shift.length; r++) {
      for (int c = present.full ? 0 : r; c < (present.full ? shift.length : r + 1); c++) {
        // After a long shift the difference is rounding error, so it must not count as a variance.
        double kept = r == c ? 1 - 1e-14 : 1;
        spread[present.full ? r : 0][c] =
            seconds[at(r, c)][state] / totals[state] - shift[r] * shift[c] * kept;
      }
    }
    return spread;
  }

  private double[][] clamp(double[][] spread, double[] floors) {
    return present.full
        ? Covariances.clamp(spread, floors)
        : new double[][] {
          IntStream.range(0, floors.length)
              .mapToDouble(c -> Math.max(floors[c], spread[0][c]))
              .toArray()
        };
  }
}

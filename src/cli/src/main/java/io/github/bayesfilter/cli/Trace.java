package io.github.bayesfilter.cli;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Series over steps in bounded memory: once it is full, neighbouring points are averaged. */
final class Trace {
  private static final int POINTS = 2048;

  /** The first series is the step. */
  private final double[][] sums;

  private final long[] counts = new long[POINTS];
  private long width = 1;
  private int last;

  Trace(int series) {
    sums = new double[1 + series][POINTS];
  }

  void add(long step, IntToDoubleFunction value) {
    if (counts[last] == width && ++last == POINTS) {
      halve();
    }
    counts[last]++;
    sums[0][last] += (double) step;
    for (int k = 1; k < sums.length; k++) {
      sums[k][last] += value.applyAsDouble(k - 1);
    }
  }

  private void halve() {
    last = POINTS / 2;
    width *= 2;
    Arrays.setAll(counts, i -> i < last ? width : 0);
    for (double[] series : sums) {
      Arrays.setAll(series, i -> i < last ? series[2 * i] + series[2 * i + 1] : 0);
    }
  }

  double[] steps() {
    return series(-1);
  }

  double[] series(int k) {
    return IntStream.rangeClosed(0, last)
        .filter(i -> counts[i] > 0)
        .mapToDouble(i -> sums[k + 1][i] / (double) counts[i])
        .toArray();
  }
}

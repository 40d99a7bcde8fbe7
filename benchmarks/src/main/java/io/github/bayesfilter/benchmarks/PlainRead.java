package io.github.bayesfilter.benchmarks;

import java.util.Arrays;
import java.util.function.DoubleSupplier;

/**
 * Reads as many bytes as a matrix has, from start to end, and does no arithmetic: the yardstick for
 * steps that are bound by bandwidth. Comparing two halves runs as the JVM's own vector code.
 */
final class PlainRead implements DoubleSupplier {
  private final long[] words;
  private final int passes;

  PlainRead(int length, int passes) {
    words = new long[length & ~1];
    Arrays.fill(words, 1);
    this.passes = passes;
  }

  @Override
  public double getAsDouble() {
    int half = words.length / 2;
    double mismatches = 0;
    for (int pass = 0; pass < passes; pass++) {
      mismatches += Arrays.mismatch(words, 0, half, words, half, words.length) + 1;
    }
    return mismatches;
  }
}

package io.github.bayesfilter.benchmarks;

import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/** The seeded input of one case, which every contender solves. */
public interface Problem {
  /** Returns how many units of work a run does; times are quoted for one. */
  long units();

  /**
   * Returns the ways to solve it with this library, by name; the goal applies to the first. A way
   * is set up outside the timing, and each of its runs returns the answer.
   */
  Map<String, Supplier<DoubleSupplier>> ours();

  /** Returns the input for the Python peers, as flat arrays by name. */
  Map<String, double[]> arrays();

  /** Returns nanoseconds for a unit of work, as recorded for peers that cannot be installed. */
  default Map<String, Double> recordedPeers() {
    return Map.of();
  }

  /** Returns the relative difference allowed between answers. */
  default double tolerance() {
    return 1e-9;
  }
}

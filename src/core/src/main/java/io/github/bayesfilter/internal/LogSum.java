package io.github.bayesfilter.internal;

/** A running sum of numbers given by their natural logarithms. */
public final class LogSum {
  private double largest = Double.NEGATIVE_INFINITY;
  private double scaled;

  /** Creates an empty sum. */
  public LogSum() {}

  /** Adds {@code e^log}. */
  public void add(double log) {
    if (log > largest) {
      scaled = scaled * Math.exp(largest - log) + 1;
      largest = log;
    } else if (log > Double.NEGATIVE_INFINITY) {
      scaled += Math.exp(log - largest);
    }
  }

  /** Returns the logarithm of the sum, which is negative infinity for an empty one. */
  public double log() {
    return largest + Math.log(scaled);
  }
}

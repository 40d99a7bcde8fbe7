package io.github.bayesfilter.internal;

/** Addition of numbers given by their natural logarithms. */
public final class LogSum {
  private LogSum() {}

  /** Returns {@code ln(e^a + e^b)}. */
  public static double of(double a, double b) {
    double gap = -Math.abs(a - b);
    return Math.max(a, b) + (gap > -60 ? Math.log1p(Math.exp(gap)) : 0);
  }
}

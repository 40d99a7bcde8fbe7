package io.github.bayesfilter.engine;

/** Adds weights to weights, in whichever form loses nothing. */
final class Sums {
  private Sums() {}

  /**
   * Adds {@code term * factor * 2^exponent} to a sum, leaving aside their factors in {@code
   * logScale}. Returns whether the addition is at most a given share of the result in every state.
   */
  static boolean add(Weights sum, Weights term, double factor, double exponent, double share) {
    double mantissa = Wide.mantissa(factor);
    double absolute = exponent + Wide.exponent(factor) + term.shift;
    sum.shift = sum.isZero() ? absolute : sum.shift;
    double relative = absolute - sum.shift;
    double plain = relative < 30 ? mantissa * Wide.power(relative) : 0;
    boolean small = true;
    if (!sum.isWide() && term.floor * plain >= Weights.SAFE) {
      for (int i = 0; i < sum.size; i++) {
        double addition = term.values[i] * plain;
        sum.values[i] += addition;
        small &= addition <= share * sum.values[i];
      }
      sum.total += term.total * plain;
      sum.floor = Math.min(sum.floor, term.floor * plain);
      return small;
    }
    sum.widen();
    for (int i = 0; i < sum.size; i++) {
      double own = term.exponent(i) + relative;
      Wide.add(term.mantissa(i) * mantissa, own, sum.mantissas, sum.exponents, i);
      small &= 4 * Wide.power(own - sum.exponents[i]) <= share;
    }
    sum.settle();
    return small;
  }
}

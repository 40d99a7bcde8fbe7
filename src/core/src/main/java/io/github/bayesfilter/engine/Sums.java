package io.github.bayesfilter.engine;

import io.github.bayesfilter.internal.LogSum;
import io.github.bayesfilter.internal.kernel.Rows;
import java.util.Objects;

/** Adds and divides weights, in whichever form loses nothing. */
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

  /** Adds two vectors whose factors in {@code logScale} may differ by any amount. */
  static void add(Weights sum, Weights term) {
    if (sum.isZero()) {
      sum.copyFrom(term);
    } else if (!term.isZero()) {
      double gap = term.logFactor() - sum.logFactor();
      sum.positive = false;
      if (Math.abs(gap) < 500
          && Math.min(sum.floor, term.floor) * Math.exp(-Math.abs(gap)) >= 2 * Weights.SAFE) {
        // Halving keeps every value at or below 1.
        double own = 0.5 * Math.exp(Math.min(0, -gap));
        double other = 0.5 * Math.exp(Math.min(0, gap));
        Rows.blend(other, term.values, own, sum.values);
        sum.total = own * sum.total + other * term.total;
        sum.floor = Math.min(own * sum.floor, other * term.floor);
        sum.logScale = gap > 0 ? term.logScale : sum.logScale;
        sum.shift = (gap > 0 ? term.shift : sum.shift) + 1;
      } else {
        // An entry is read before its own place is written, and no other depends on it.
        for (int i = 0; i < sum.size; i++) {
          sum.values[i] = LogSum.of(sum.getLog(i), term.getLog(i));
        }
        sum.setLogs(sum.values);
      }
    }
  }

  static double addShares(Weights weights, int first, double[] into) {
    Objects.checkFromIndexSize(first, into.length, weights.size);
    double[] values = weights.values;
    double inverse = weights.isZero() ? 0 : 1 / weights.total;
    int pairs = into.length & ~1;
    double even = 0;
    double odd = 0;
    for (int i = 0; i < pairs; i += 2) {
      double a = values[first + i] * inverse;
      double b = values[first + i + 1] * inverse;
      into[i] += a;
      into[i + 1] += b;
      even += a;
      odd += b;
    }
    if (pairs < into.length) {
      into[pairs] += values[first + pairs] * inverse;
      even += values[first + pairs] * inverse;
    }
    return even + odd;
  }

  static void ratios(Weights part, Weights whole, double[] into) {
    double gap = part.logFactor() - whole.logFactor();
    boolean plain = !part.isWide() && !whole.isWide() && Math.abs(gap) < 500;
    double factor = plain ? Math.exp(gap) : 0;
    for (int i = 0; i < part.size; i++) {
      if (plain) {
        into[i] = whole.values[i] == 0 ? 0 : part.values[i] / whole.values[i] * factor;
      } else {
        double log = whole.getLog(i);
        into[i] = log == Double.NEGATIVE_INFINITY ? 0 : Math.exp(part.getLog(i) - log);
      }
    }
  }
}

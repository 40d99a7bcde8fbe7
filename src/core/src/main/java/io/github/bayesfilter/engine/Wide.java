package io.github.bayesfilter.engine;

import io.github.bayesfilter.internal.kernel.Doubles;
import io.github.bayesfilter.internal.kernel.Kernel;
import io.github.bayesfilter.internal.kernel.Rows;
import java.util.Arrays;

/**
 * Arithmetic on wide numbers: {@code mantissa * 2^exponent}, with the mantissa in [1, 2). The
 * exponent is a whole number kept in a double, so that any finite logarithm has a wide form. Zero
 * is mantissa 0 with exponent {@link #NONE}.
 */
final class Wide {
  static final double LN2 = Math.log(2);
  static final double NONE = Double.NEGATIVE_INFINITY;

  /**
   * Terms of a sum are lined up this far above 1. A weight may be as small as 2^-1074, and the term
   * with the largest exponent must still be a normal double.
   */
  private static final int HEADROOM = 900;

  // ln 2 in three parts; the first two are short enough for exact products with large exponents.
  private static final double LN2_HIGH = 0x1.62e4p-1;
  private static final double LN2_MIDDLE = 0x1.7f7cp-20;
  private static final double LN2_LOW = 0x1.1cf79abc9e3b4p-36;

  private Wide() {}

  /** Returns {@code 2^exponent} for an exponent up to 1023, and 0 below the normal range or NaN. */
  static double power(double exponent) {
    return Doubles.powerOrZero(exponent);
  }

  /** Returns the mantissa of zero or of a normal double. */
  static double mantissa(double value) {
    return value == 0 ? 0 : Doubles.mantissa(value);
  }

  /** Returns the exponent of zero or of a normal double. */
  static double exponent(double value) {
    return value == 0 ? NONE : Math.getExponent(value);
  }

  /** Stores {@code value * 2^exponent}, where the value is zero or normal. */
  static void store(double value, double exponent, double[] mantissas, double[] exponents, int i) {
    mantissas[i] = mantissa(value);
    exponents[i] = exponent + exponent(value);
  }

  /** Stores any finite double that is not negative. */
  static void storeAny(double value, double[] mantissas, double[] exponents, int i) {
    boolean subnormal = value < Double.MIN_NORMAL;
    store(subnormal ? value * 0x1p64 : value, subnormal ? -64 : 0, mantissas, exponents, i);
  }

  /** Adds {@code value * 2^exponent} to a stored number; the value is zero or within 2^60 of 1. */
  static void add(double value, double exponent, double[] mantissas, double[] exponents, int i) {
    double top = exponent > exponents[i] ? exponent : exponents[i];
    double sum = value * power(exponent - top) + mantissas[i] * power(exponents[i] - top);
    store(sum, top, mantissas, exponents, i);
  }

  /** Stores {@code e^(log - top)}, at most 1, but with the logarithm of its mantissa. */
  static void storeLog(double log, double top, double[] mantissas, double[] exponents, int i) {
    double exponent = Math.rint((log - top) * (1 / LN2));
    exponent = exponent < Doubles.LOWEST_EXPONENT ? Doubles.LOWEST_EXPONENT : exponent;
    double rest = log - top - exponent * LN2_HIGH - exponent * LN2_MIDDLE - exponent * LN2_LOW;
    // Where the logarithm is too large to have a fraction, the rest is only rounding error.
    mantissas[i] = Math.abs(rest) < 1 ? rest : log == NONE ? NONE : 0;
    exponents[i] = exponent;
  }

  /**
   * Writes the sum of listed entries of a vector, each times a probability, to an entry of another.
   * The sum must be tiny. Its mantissa is left for {@link Weights#settle} to bring into range.
   */
  static void storeDot(
      Weights in, int[] states, double[] probabilities, int count, Weights out, int i) {
    double sum = 0;
    double base = Doubles.FLUSH_EXPONENT;
    if (in.isWide()) {
      // A state's weight is seldom far from what it was, which spares a search for the largest
      // term.
      base = in.exponents[i];
      sum = base == NONE ? 0 : dot(in, states, probabilities, count, base);
      if (!(sum >= Weights.SAFE && sum < Double.POSITIVE_INFINITY)) {
        double top = NONE;
        for (int k = 0; k < count; k++) {
          top = in.exponents[states[k]] > top ? in.exponents[states[k]] : top;
        }
        base = top;
        sum = 0;
        for (int k = 0; k < count; k++) {
          double power = power(in.exponents[states[k]] - top + HEADROOM);
          sum += in.mantissas[states[k]] * power * probabilities[k];
        }
        base -= HEADROOM;
      }
    } else {
      for (int k = 0; k < count; k++) {
        sum += in.values[states[k]] * Doubles.power(-base) * probabilities[k];
      }
    }
    out.mantissas[i] = sum;
    out.exponents[i] = base;
  }

  /** Returns such a sum over {@code 2^base}: infinity on overflow, and exact if it is safe. */
  private static double dot(
      Weights in, int[] states, double[] probabilities, int count, double base) {
    double sum = 0;
    for (int k = 0; k < count; k++) {
      double exponent = in.exponents[states[k]] - base;
      if (exponent >= Doubles.FLUSH_EXPONENT) {
        if (exponent > 1023) {
          return Double.POSITIVE_INFINITY;
        }
        sum += in.mantissas[states[k]] * Doubles.power(exponent) * probabilities[k];
      }
    }
    return sum;
  }

  /** Multiplies two vectors in either form, entry by entry. The result may be the first. */
  static void product(Weights a, Weights b, Weights out) {
    out.prepareWide();
    double[] mantissas = out.mantissas;
    double[] exponents = out.exponents;
    if (!a.isWide()) {
      // Scaled up, so that the product of two plain values cannot underflow.
      for (int i = 0; i < mantissas.length; i++) {
        mantissas[i] = a.values[i] / Weights.SAFE;
      }
      Arrays.fill(exponents, Weights.SAFE_EXPONENT);
    } else if (a != out) {
      System.arraycopy(a.exponents, 0, exponents, 0, a.size);
    }
    Kernel.ACTIVE.product(
        a.isWide() ? a.mantissas : mantissas, b.isWide() ? b.mantissas : b.values, mantissas);
    if (b.isWide()) {
      Rows.addOne(1, b.exponents, exponents);
    }
    out.settle();
  }

  /** Keeps a sum of logarithms finite. */
  static double saturate(double log) {
    return Math.clamp(log, -Double.MAX_VALUE, Double.MAX_VALUE);
  }
}

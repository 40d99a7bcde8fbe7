package io.github.bayesfilter.engine;

/**
 * Arithmetic on wide numbers: {@code mantissa * 2^exponent}, with the mantissa in [1, 2). The
 * exponent is a whole number kept in a double, so that any finite logarithm has a wide form. Zero
 * is mantissa 0 with exponent {@link #NONE}.
 */
final class Wide {
  static final double LN2 = Math.log(2);
  static final double NONE = Double.NEGATIVE_INFINITY;

  /** Exponents stop here, so that the sum of two is finite. */
  static final double LOWEST = -0x1p1022;

  /**
   * Terms of a sum are lined up this far above 1. A weight may be as small as 2^-1074, and the term
   * with the largest exponent must still be a normal double.
   */
  static final int HEADROOM = 900;

  private static final long FRACTION_BITS = (1L << 52) - 1;
  private static final long ONE_BITS = 1023L << 52;

  // ln 2 in three parts; the first two are short enough for exact products with large exponents.
  private static final double LN2_HIGH = 0x1.62e4p-1;
  private static final double LN2_MIDDLE = 0x1.7f7cp-20;
  private static final double LN2_LOW = 0x1.1cf79abc9e3b4p-36;

  private Wide() {}

  /** Returns {@code 2^exponent} for an exponent up to 1023, and 0 below the normal range or NaN. */
  static double power(double exponent) {
    return exponent > -1023 ? Double.longBitsToDouble((long) ((int) exponent + 1023) << 52) : 0;
  }

  /** Returns the mantissa of zero or of a normal double. */
  static double mantissa(double value) {
    return value == 0
        ? 0
        : Double.longBitsToDouble((Double.doubleToRawLongBits(value) & FRACTION_BITS) | ONE_BITS);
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

  /** Stores {@code e^log}, for a finite logarithm that is not above zero. */
  static void storeExp(double log, double[] mantissas, double[] exponents, int i) {
    double exponent = Math.max(LOWEST, Math.rint(log / LN2));
    double rest = log - exponent * LN2_HIGH - exponent * LN2_MIDDLE - exponent * LN2_LOW;
    // Where the logarithm is too large to have a fraction, the rest is only rounding error.
    store(Math.abs(rest) < 1 ? Math.exp(rest) : 1, exponent, mantissas, exponents, i);
  }

  /** Keeps a sum of logarithms finite. */
  static double saturate(double log) {
    return Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, log));
  }
}

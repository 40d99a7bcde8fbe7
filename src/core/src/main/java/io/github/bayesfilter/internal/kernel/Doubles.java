package io.github.bayesfilter.internal.kernel;

/** The parts of a double, for arithmetic on numbers that carry an exponent of their own. */
public final class Doubles {
  /** Exponents stop here, so that the sum of two is finite. */
  public static final double LOWEST_EXPONENT = -0x1p1022;

  /** Below this exponent a plain copy is 0, which keeps slow subnormal numbers out of products. */
  public static final int FLUSH_EXPONENT = -960;

  static final long FRACTION_BITS = (1L << 52) - 1;
  static final long ONE_BITS = 1023L << 52;

  /** Added to a whole exponent, this leaves the exponent field of its power in the lowest bits. */
  static final double SHIFTER = 0x1p52 + 1023;

  static final double LOG2_E = 1 / Math.log(2);

  // ln 2 in two parts; the first is short enough for an exact product with an exponent.
  static final double LN2_HIGH = 0x1.62e42feep-1;
  static final double LN2_REST = 0x1.a39ef35793c76p-33;

  private Doubles() {}

  /** Returns {@code 2^exponent} for a whole exponent from -1022 to 1023, and infinity for 1024. */
  public static double power(double exponent) {
    return Double.longBitsToDouble(Double.doubleToRawLongBits(exponent + SHIFTER) << 52);
  }

  /** Returns the mantissa, in [1, 2), of a normal double above zero. */
  public static double mantissa(double value) {
    return Double.longBitsToDouble((Double.doubleToRawLongBits(value) & FRACTION_BITS) | ONE_BITS);
  }

  /**
   * Like {@link #power} up to 1023, but 0 for a lower exponent than -1022 or NaN, with no branch.
   */
  public static double powerOrZero(double exponent) {
    long bits = Double.doubleToRawLongBits(exponent + SHIFTER);
    long inRange = (((bits >>> 52) ^ (Double.doubleToRawLongBits(SHIFTER) >>> 52)) - 1) >> 63;
    return Double.longBitsToDouble((bits & inRange) << 52);
  }
}

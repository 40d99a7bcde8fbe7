package io.github.bayesfilter.internal.kernel;

import java.util.stream.IntStream;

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

  private static final double LN2 = StrictMath.log(2);
  static final double LOG2_E = 1 / LN2;

  // ln 2 in two parts; the first is short enough for an exact product with an exponent.
  static final double LN2_HIGH = 0x1.62e42feep-1;
  static final double LN2_REST = 0x1.a39ef35793c76p-33;

  /** 2^(k/64). */
  private static final double[] ROOTS =
      IntStream.range(0, 64).mapToDouble(k -> StrictMath.pow(2, k / 64.0)).toArray();

  /** ln c and 1/c side by side, for c = 1 + k/128 up to 2. */
  private static final double[] KNOTS = new double[2 * 129];

  static {
    for (int k = 0; k <= 128; k++) {
      KNOTS[2 * k] = StrictMath.log(1 + k / 128.0);
      KNOTS[2 * k + 1] = 1 / (1 + k / 128.0);
    }
  }

  private Doubles() {}

  /**
   * Returns ln x for a normal x up to 1, within 2e-16 or 2 ulps, and exactly 0 for 1. Unlike
   * Math.log it is inlined.
   */
  static double log(double x) {
    long bits = Double.doubleToRawLongBits(x);
    long knot = ((bits & FRACTION_BITS) + (1L << 44)) >> 45;
    double c = Double.longBitsToDouble(ONE_BITS + (knot << 45));
    double r = (mantissa(x) - c) * KNOTS[2 * (int) knot + 1];
    double square = r * r;
    double rest =
        r + square * ((r * (1.0 / 3) - 0.5) + square * ((r * 0.2 - 0.25) - square * (1.0 / 6)));
    return (((int) (bits >> 52) - 1023) * LN2 + KNOTS[2 * (int) knot]) + rest;
  }

  /** Returns {@code -p ln p} for a probability, which is 0 for 0. */
  public static double entropy(double p) {
    return p >= Double.MIN_NORMAL ? -p * log(p) : p > 0 ? -p * Math.log(p) : 0;
  }

  /** Returns e^x for x from -700 to 700, within 2 ulps. Unlike Math.exp it is inlined. */
  public static double exp(double x) {
    double shifted = x * (64 * LOG2_E) + 0x1.8p52;
    long steps = Double.doubleToRawLongBits(shifted);
    double whole = shifted - 0x1.8p52;
    double r = x - whole * (LN2_HIGH / 64) - whole * (LN2_REST / 64);
    double square = r * r;
    double rest =
        r + square * (0.5 + r * (1.0 / 6)) + square * square * (1.0 / 24 + r * (1.0 / 120));
    double root =
        Double.longBitsToDouble(
            Double.doubleToRawLongBits(ROOTS[(int) steps & 63]) + ((steps >> 6) << 52));
    return root + root * rest;
  }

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

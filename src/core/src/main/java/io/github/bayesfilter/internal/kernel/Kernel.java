package io.github.bayesfilter.internal.kernel;

/**
 * The inner loops. Arguments are checked by the callers, arrays are {@linkplain #padded padded}
 * with zeros, and every sum has a fixed order.
 */
public interface Kernel {
  /** The kernel of plain loops. */
  Kernel PORTABLE = new PortableKernel();

  /** The kernel of this JVM; a constant, so that calls through it are inlined. */
  Kernel ACTIVE = KernelChoice.INSTANCE.kernel();

  /** Rounds a length up to whole vectors of the widest kind, so that no loop needs a tail. */
  static int padded(int length) {
    return (length + 7) & ~7;
  }

  /** Lays out a square matrix for this kernel. It may keep the rows, which are padded. */
  Matrix pack(double[][] rows);

  /** Sets {@code out[i] = a[i] * b[i]} and returns their sum; {@code out} may be an input. */
  double product(double[] a, double[] b, double[] out);

  /** Returns the sum of the values. */
  double sum(double[] values);

  /** Returns the largest value, or NaN if one is negative or NaN. */
  double largest(double[] values);

  /** Returns the least value above zero, or infinity if there is none. */
  double leastPositive(double[] values);

  /**
   * Rewrites each {@code mantissas[i] * 2^exponents[i]}, whose mantissa is zero or normal, with the
   * mantissa in [1, 2), or zero with an exponent of negative infinity. Returns the largest
   * exponent.
   */
  double split(double[] mantissas, double[] exponents);

  /**
   * Subtracts {@code top} from the exponents, down to {@link Doubles#LOWEST_EXPONENT}, writes the
   * numbers as plain doubles, and returns their sum. None may come out above 2.
   */
  double flatten(double[] mantissas, double[] exponents, double top, double[] plain);
}

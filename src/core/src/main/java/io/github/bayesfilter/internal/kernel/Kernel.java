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

  /** The taps that one call of {@link #combine} takes. */
  int TAPS = 5;

  /** The terms that a product of two matrices adds at a time, so that they stay in the cache. */
  int BATCH = 64;

  /** The columns that it takes at a time. */
  int SPAN = 240;

  /** Returns scratch room for such a product, whose right rows are at most this long. */
  static double[] scratch(int width) {
    return new double[BATCH * (4 + Math.min(SPAN, width))];
  }

  /** Rounds a length up to whole vectors of the widest kind, so that no loop needs a tail. */
  static int padded(int length) {
    return (length + 7) & ~7;
  }

  /** Lays out a square matrix for this kernel. It may keep the rows, which are padded. */
  Matrix pack(double[][] rows);

  /** Sets {@code out[i] = a[i] * b[i]} and returns their sum; {@code out} may be an input. */
  double product(double[] a, double[] b, double[] out);

  /** Returns the logarithms of a matrix, laid out for this kernel. */
  LogMatrix logs(Matrix matrix);

  /** Sets {@code out[i] = a[i] + b[i]} for i below {@code count}; {@code out} may be an input. */
  void add(double[] a, double[] b, double[] out, int count);

  /**
   * Sets {@code out[to + i] = in[from + i] * factor} for i below {@code count}, in another array.
   */
  void scale(double[] in, int from, double factor, double[] out, int to, int count);

  /** Adds {@code a[i] * factor * b[i]} to {@code out[i]} for i below {@code count}. */
  void addProduct(double[] a, double factor, double[] b, double[] out, int count);

  /**
   * Multiplies {@code out[to + i]} by {@code in[i] * factor} for i below {@code count}, and sums
   * them.
   */
  double weigh(double[] in, double factor, double[] out, int to, int count);

  /**
   * Adds {@code left[k * stride + i] * right[k][j]} to {@code out[i][j]} for k below {@code count},
   * a multiple of 4 up to {@link #BATCH}. The output is square, and its rows and the right ones are
   * padded to 24.
   */
  void addOuterProducts(
      double[] left, int stride, double[][] right, int count, double[][] out, double[] scratch);

  /**
   * Sets {@code out[j]} to the sum of {@code weights[k] * rows[picks[k]][j]} over k below {@code
   * count}, for j in a range. The arrays are padded, and entries around the range are undefined.
   */
  void combineRows(
      double[][] rows, int[] picks, double[] weights, int count, double[] out, int from, int to);

  /** Returns the sum of the values. */
  double sum(double[] values);

  /**
   * Writes the least, the largest and the sum of a range of values to {@code summary}. The sum is
   * NaN if a value is; the other two then mean nothing.
   */
  void summarise(double[] values, int from, int to, double[] summary);

  /** Replaces each of a range of values up to 1 with its exponential, or with 0 below -700. */
  void exp(double[] values, int from, int to);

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

  /**
   * For i in a range, sums {@code weights[k] * in[i + offsets[k]]} over up to {@link #TAPS} taps
   * from {@code first}. The sum replaces {@code out[i]} if that is 0, and is added to it otherwise.
   * The {@code count} taps are followed by {@link #TAPS} more, with weight 0 and the offset of the
   * last.
   */
  void combine(
      double[] in,
      double[] out,
      int from,
      int to,
      int[] offsets,
      double[] weights,
      int first,
      int count);

  /**
   * The same sum for numbers with exponents. Each result takes the largest exponent of its terms,
   * so a mantissa times a weight must stay above 2^-860.
   */
  void combineWide(
      double[] in,
      double[] exponents,
      double[] out,
      double[] outExponents,
      int from,
      int to,
      int[] offsets,
      double[] weights,
      int first);
}

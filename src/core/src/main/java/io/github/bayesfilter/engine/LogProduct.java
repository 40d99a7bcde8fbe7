package io.github.bayesfilter.engine;

import java.util.Arrays;

/**
 * The logarithm of a long product of evidences. Factors are multiplied until they near underflow,
 * so that one logarithm serves many steps, and logarithms are added with compensation, so that
 * rounding does not build up.
 */
public final class LogProduct {
  private double product = 1;
  private double sum;
  private double compensation;

  /** Creates an empty product, whose logarithm is 0. */
  public LogProduct() {}

  /** Multiplies by a factor between 2^-900 and 2^100. */
  public void multiply(double factor) {
    if (!tryMultiply(factor)) {
      addLog(Math.log(product));
      product = factor;
    }
  }

  /** Multiplies, unless that needs a logarithm, and returns whether it did. */
  boolean tryMultiply(double factor) {
    double next = product * factor;
    if (next > 0x1p-900 && next < 0x1p900) {
      product = next;
      return true;
    }
    return false;
  }

  /** Multiplies by {@code e^log}. The result stays finite. */
  public void addLog(double log) {
    double next = Wide.saturate(sum + log);
    if (Math.abs(next) < 1e300) {
      compensation += Math.abs(sum) >= Math.abs(log) ? sum - next + log : log - next + sum;
    }
    sum = next;
  }

  /** Returns the natural logarithm of the product. */
  public double log() {
    return sum + (compensation + Math.log(product));
  }

  /** Makes this an exact copy of another product. */
  public LogProduct copyFrom(LogProduct source) {
    product = source.product;
    sum = source.sum;
    compensation = source.compensation;
    return this;
  }

  /**
   * Returns the three numbers that make up the product: a factor, a logarithm and its correction.
   */
  public double[] parts() {
    return new double[] {product, sum, compensation};
  }

  /**
   * Returns the product of such numbers.
   *
   * @throws IllegalArgumentException if they are not three finite ones, the first above 0
   */
  public static LogProduct of(double[] parts) {
    if (parts.length != 3
        || !(parts[0] > 0
            && Double.isFinite(parts[0])
            && Double.isFinite(parts[1])
            && Double.isFinite(parts[2]))) {
      throw new IllegalArgumentException(
          "The stored log-likelihood is damaged: " + Arrays.toString(parts));
    }
    LogProduct restored = new LogProduct();
    restored.product = parts[0];
    restored.sum = parts[1];
    restored.compensation = parts[2];
    return restored;
  }
}

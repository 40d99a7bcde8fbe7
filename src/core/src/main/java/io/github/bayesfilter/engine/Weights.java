package io.github.bayesfilter.engine;

import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.internal.Limits;
import io.github.bayesfilter.internal.kernel.Doubles;
import io.github.bayesfilter.internal.kernel.Kernel;
import java.util.Arrays;
import java.util.Objects;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A reusable vector of weights, one for each state, that never underflows: an unnormalised belief,
 * a backward message or the likelihoods of an observation.
 *
 * <p>While all weights that are not zero lie within 2^860 of each other, they are plain doubles
 * times a common factor. Otherwise each also gets an exponent of its own, until they fit again.
 * Operations choose the form by themselves. A vector belongs to one thread until it is {@linkplain
 * #freeze frozen}.
 */
public final class Weights {
  /** A plain result this large is exact, whatever was flushed or underflowed on the way to it. */
  static final double SAFE = 0x1p-860;

  private static final int SAFE_EXPONENT = Math.getExponent(SAFE);

  private static final double LOG_SAFE = Math.log(SAFE) + 1;
  private static final double[] EMPTY = {};

  final int size;

  /** Weight i is {@code values[i] * 2^shift * e^logScale}; in wide form, tiny ones read as 0. */
  final double[] values;

  double shift;
  double logScale;

  /** The sum of the values. */
  double total;

  /** A lower bound on the values that are not zero; 0 marks the wide form. */
  double floor = 1;

  /** Whether the vector is known to be plain and free of zeros. Only the setters find that out. */
  boolean positive;

  double[] mantissas = EMPTY;
  double[] exponents = EMPTY;

  private boolean frozen;
  private @Nullable Weights spare;

  /**
   * Creates a vector of zeros.
   *
   * @throws IllegalArgumentException if the size is below 1 or too large
   */
  public Weights(int size) {
    if (size < 1) {
      throw new IllegalArgumentException("The size is " + size + "; expected 1 or more");
    }
    Limits.requireAtMost(size, Limits.STATES, "states");
    this.size = size;
    this.values = Limits.doubles(Kernel.padded(size), "a vector over the states");
  }

  /** Returns the number of states. */
  public int size() {
    return size;
  }

  /** Returns whether every weight is exactly zero. */
  public boolean isZero() {
    return total == 0;
  }

  /** Returns the natural logarithm of the sum of the weights. */
  public double logTotal() {
    return Math.log(total) + logFactor();
  }

  /** Returns one weight, which may round to 0 or overflow. */
  public double get(int state) {
    return logScale == 0
        ? Math.scalb(mantissa(Objects.checkIndex(state, size)), (int) (exponent(state) + shift))
        : Math.exp(getLog(state));
  }

  /** Returns the natural logarithm of one weight. */
  public double getLog(int state) {
    Objects.checkIndex(state, size);
    return Math.log(mantissa(state)) + (exponent(state) + shift) * Wide.LN2 + logScale;
  }

  /** Returns one weight's share of the total, which may round to 0. */
  public double probability(int state) {
    double value = values[Objects.checkIndex(state, size)];
    if (value == 0 && isWide() && exponents[state] > -1100) {
      return Math.scalb(mantissas[state] / total, (int) exponents[state]);
    }
    return value == 0 ? 0 : value / total;
  }

  /** Returns the natural logarithm of one weight's share, which is finite unless that is zero. */
  public double logProbability(int state) {
    return values[Objects.checkIndex(state, size)] == 0 && isWide()
        ? Math.log(mantissas[state] / total) + exponents[state] * Wide.LN2
        : Math.log(probability(state));
  }

  /** Writes each weight's share of the total to the start of an array. */
  public void copyProbabilities(double[] into) {
    if (isWide() || isZero()) {
      for (int i = 0; i < size; i++) {
        into[i] = probability(i);
      }
    } else {
      double sum = total;
      for (int i = 0; i < size; i++) {
        into[i] = values[i] / sum;
      }
    }
  }

  /** Returns the first state with the largest weight. */
  public int mostLikely() {
    double largest = size > 32 ? Kernel.ACTIVE.largest(values) : Double.NaN;
    int best = 0;
    for (int i = 1; i < size && values[best] != largest; i++) {
      best = values[i] > values[best] ? i : best;
    }
    return best;
  }

  /** Compares the weights of two states exactly, in the manner of a comparator. */
  public int compare(int first, int second) {
    int order = Double.compare(exponent(first), exponent(second));
    return order != 0 ? order : Double.compare(mantissa(first), mantissa(second));
  }

  /** Draws a state in proportion to its weight. The weights must not all be zero. */
  public int sample(RandomGenerator random) {
    double left = random.nextDouble() * total;
    int last = 0;
    for (int i = 0; i < size && left >= 0; i++) {
      if (values[i] > 0) {
        left -= values[i];
        last = i;
      }
    }
    return last;
  }

  /** Rescales all weights so that their common factor, which can swamp a small change, is 1. */
  public Weights dropFactor() {
    requireMutable();
    shift = 0;
    logScale = 0;
    return this;
  }

  /**
   * Returns the storage, so that its first {@link #size} entries can be filled in place and then
   * passed to {@link #set} or {@link #setLogs}. The vector is undefined until then.
   */
  public double[] buffer() {
    requireMutable();
    return values;
  }

  /**
   * Sets the weights to the first {@link #size} entries of an array.
   *
   * @throws BadWeightException if one is negative, NaN or infinite; the vector is then undefined
   */
  public Weights set(double[] weights) {
    load(weights);
    double largest = Kernel.ACTIVE.largest(values);
    for (int i = 0; !Checks.isWeight(largest); i++) {
      if (!Checks.isWeight(values[i])) {
        throw new BadWeightException(i, values[i], "a finite number >= 0");
      }
    }
    double least = largest == 0 ? 1 : Kernel.ACTIVE.leastPositive(values);
    if (least < SAFE * Math.max(1, largest)) {
      prepareWide();
      for (int i = 0; i < size; i++) {
        Wide.storeAny(values[i], mantissas, exponents, i);
      }
      settle();
    } else {
      floor = least;
      if (largest > 1) {
        scale(-Math.getExponent(largest) - 1);
      }
      total = Kernel.ACTIVE.sum(values);
      positive = hasNoZero();
    }
    return this;
  }

  /**
   * Sets the weights from the natural logarithms in the first {@link #size} entries of an array.
   *
   * @throws BadWeightException if one is NaN or positive infinity; the vector is then undefined
   */
  public Weights setLogs(double[] logs) {
    load(logs);
    double high = Double.NEGATIVE_INFINITY;
    double low = Double.POSITIVE_INFINITY;
    for (int i = 0; i < size; i++) {
      double log = values[i];
      if (!(log < Double.POSITIVE_INFINITY)) {
        throw new BadWeightException(i, log, "a finite logarithm, or negative infinity");
      }
      high = log > high ? log : high;
      low = log < low && log > Double.NEGATIVE_INFINITY ? log : low;
    }
    logScale = high == Double.NEGATIVE_INFINITY ? 0 : high;
    if (low - logScale > LOG_SAFE) {
      for (int i = 0; i < size; i++) {
        values[i] = Math.exp(values[i] - logScale);
      }
      floor = Math.min(1, Kernel.ACTIVE.leastPositive(values));
      total = Kernel.ACTIVE.sum(values);
      positive = hasNoZero();
    } else {
      widenLogs();
    }
    return this;
  }

  private void widenLogs() {
    prepareWide();
    for (int i = 0; i < size; i++) {
      if (values[i] == Double.NEGATIVE_INFINITY) {
        Wide.store(0, 0, mantissas, exponents, i);
      } else {
        Wide.storeExp(values[i] - logScale, mantissas, exponents, i);
      }
    }
    settle();
  }

  /** Sets this vector to the element-wise product of two, which may include this one. */
  public Weights setProduct(Weights a, Weights b) {
    requireMutable();
    requireSameSize(a);
    requireSameSize(b);
    if (b == this) {
      return a == this ? setProduct(a, spare().copyFrom(b)) : setProduct(b, a);
    }
    if (a.floor * b.floor < SAFE) {
      a.tighten();
    }
    double bound = a.floor * b.floor;
    shift = a.shift + b.shift;
    logScale = Wide.saturate(a.logScale + b.logScale);
    positive = false;
    if (bound >= SAFE) {
      total = Kernel.ACTIVE.product(a.values, b.values, values);
      floor = bound;
    } else {
      setWideProduct(a, b);
    }
    return this;
  }

  private void setWideProduct(Weights a, Weights b) {
    prepareWide();
    if (!a.isWide()) {
      // Scaled up, so that the product of two plain values cannot underflow.
      for (int i = 0; i < values.length; i++) {
        mantissas[i] = a.values[i] / SAFE;
      }
      Arrays.fill(exponents, SAFE_EXPONENT);
    } else if (a != this) {
      System.arraycopy(a.exponents, 0, exponents, 0, size);
    }
    Kernel.ACTIVE.product(
        a.isWide() ? a.mantissas : mantissas, b.isWide() ? b.mantissas : b.values, mantissas);
    if (b.isWide()) {
      for (int i = 0; i < exponents.length; i++) {
        exponents[i] += b.exponents[i];
      }
    }
    settle();
  }

  /** Makes this vector an exact copy of another of the same size. */
  public Weights copyFrom(Weights source) {
    requireMutable();
    requireSameSize(source);
    System.arraycopy(source.values, 0, values, 0, size);
    if (source.isWide()) {
      prepareWide();
      System.arraycopy(source.mantissas, 0, mantissas, 0, size);
      System.arraycopy(source.exponents, 0, exponents, 0, size);
    }
    shift = source.shift;
    logScale = source.logScale;
    total = source.total;
    floor = source.floor;
    positive = source.positive;
    return this;
  }

  /** Returns a mutable copy. */
  public Weights copy() {
    return new Weights(size).copyFrom(this);
  }

  /** Makes this vector immutable, so that it can be shared. Later writes throw. */
  public Weights freeze() {
    if (!frozen) {
      positive = !isWide() && hasNoZero();
      frozen = true;
    }
    return this;
  }

  /** Returns a second vector of this size for intermediate results, the same one at each call. */
  public Weights spare() {
    requireMutable();
    if (spare == null) {
      spare = new Weights(size);
    }
    return spare;
  }

  boolean isWide() {
    return floor == 0;
  }

  double logFactor() {
    return shift * Wide.LN2 + logScale;
  }

  /** With {@link #exponent}, an entry in either form. */
  double mantissa(int i) {
    return isWide() ? mantissas[i] : Wide.mantissa(values[i]);
  }

  double exponent(int i) {
    return isWide() ? exponents[i] : Wide.exponent(values[i]);
  }

  /**
   * Scales the total back up towards 1 and makes the floor exact. Scaling by a power of two changes
   * no digit, so results do not depend on when this happens.
   */
  void tighten() {
    if (!frozen && !isWide() && !isZero()) {
      // This is too rare for a vector loop to get compiled, and until then that would allocate.
      floor = Kernel.PORTABLE.leastPositive(values);
      int exponent = -Math.getExponent(total) - 1;
      if (exponent > 0) {
        scale(exponent);
      }
    }
  }

  void prepareWide() {
    if (mantissas.length == 0) {
      exponents = Limits.doubles(values.length, "an exponent for each state");
      Arrays.fill(exponents, Wide.NONE);
      mantissas = Limits.doubles(values.length, "an exponent for each state");
    }
  }

  /** Derives all else from the mantissas and exponents, and goes back to plain form if it can. */
  void settle() {
    double top = Kernel.ACTIVE.split(mantissas, exponents);
    top = top == Wide.NONE ? 0 : top + 1;
    total = Kernel.ACTIVE.flatten(mantissas, exponents, top, values);
    shift = Math.max(Doubles.LOWEST_EXPONENT, shift + top);
    double bottom = 0;
    for (int i = 0; i < size && bottom >= SAFE_EXPONENT; i++) {
      if (exponents[i] < bottom && exponents[i] > Wide.NONE) {
        bottom = exponents[i];
      }
    }
    floor = bottom >= SAFE_EXPONENT ? Doubles.power(bottom) : 0;
    positive = false;
  }

  void requireMutable() {
    if (frozen) {
      throw new IllegalStateException("These weights are frozen; write to a copy");
    }
  }

  private void requireSameSize(Weights other) {
    Checks.requireLength(other.size, size, "Weights", "state");
  }

  private void load(double[] source) {
    requireMutable();
    if (source != values) {
      System.arraycopy(source, 0, values, 0, size);
    }
    for (int i = size; i < values.length; i++) {
      values[i] = 0;
    }
    shift = 0;
    logScale = 0;
  }

  private boolean hasNoZero() {
    for (int i = 0; i < size; i++) {
      if (values[i] == 0) {
        return false;
      }
    }
    return true;
  }

  private void scale(int exponent) {
    double factor = Math.scalb(1.0, exponent);
    for (int i = 0; i < values.length; i++) {
      values[i] *= factor;
    }
    total *= factor;
    floor *= factor;
    shift -= exponent;
  }
}

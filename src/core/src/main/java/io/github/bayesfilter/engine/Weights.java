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

  static final int SAFE_EXPONENT = Math.getExponent(SAFE);

  static final double[] EMPTY = {};
  private static final String WHAT = "a vector over the states";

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

  /** Room for the least, the largest and the sum of the values. */
  final double[] summary = new double[3];

  private double[] carry = EMPTY;
  private boolean frozen;

  /** The result of {@link #relativeLogs}, where a frozen vector has been asked for it. */
  @Nullable Logs frozenLogs;

  /** Its final field lets threads share the array without a volatile read. */
  record Logs(double[] values) {}

  /** The same for a vector that {@linkplain #keepLogs keeps them}, and whether it is up to date. */
  double[] keptLogs = EMPTY;

  boolean logsKept;

  private @Nullable Weights spare;

  /**
   * Creates a vector of zeros.
   *
   * @throws IllegalArgumentException if the size is below 1 or too large
   */
  public Weights(int size) {
    Checks.requirePositive(size, "The size");
    Limits.requireAtMost(size, Limits.STATES, "states");
    this.size = size;
    this.values = Limits.doubles(Kernel.padded(size), WHAT);
  }

  private Weights(int size, double[] values) {
    this.size = size;
    this.values = values;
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

  /** Writes the shares of the total to the start of an array. */
  public void copyProbabilities(double[] into) {
    Checks.requireLength(Math.min(into.length, size), size, "Probabilities", "state");
    double sum = isZero() ? 1 : total;
    for (int i = 0; i < size; i++) {
      into[i] = values[i] / sum;
    }
    for (int i = 0; i < size && isWide(); i++) {
      if (into[i] == 0) {
        into[i] = probability(i);
      }
    }
  }

  /**
   * Adds the shares of the total, from one state on, to an array, and returns their sum. Shares
   * below 1e-280 may count as 0.
   */
  public double addProbabilities(int first, double[] into) {
    return Sums.addShares(this, first, into);
  }

  /** Returns the first state with the largest weight. */
  public int mostLikely() {
    int best = 0;
    double largest = values[0];
    for (int i = 1; i < size; i++) {
      if (values[i] > largest) {
        largest = values[i];
        best = i;
      }
    }
    return best;
  }

  /** Compares the weights of two states exactly, in the manner of a comparator. */
  public int compare(int first, int second) {
    if (values[first] < values[second]) {
      return -1;
    }
    if (values[first] > values[second]) {
      return 1;
    }
    int order = Double.compare(exponent(first), exponent(second));
    return order != 0 ? order : Double.compare(mantissa(first), mantissa(second));
  }

  /** Draws a state in proportion to its weight. The weights must not all be zero. */
  public int sample(RandomGenerator random) {
    return draw(values, size, total, random);
  }

  /** Draws one of the first {@code count} indices in proportion to plain weights with this sum. */
  public static int draw(double[] weights, int count, double sum, RandomGenerator random) {
    double left = random.nextDouble() * sum;
    int last = 0;
    for (int i = 0; i < count && left >= 0; i++) {
      if (weights[i] > 0) {
        left -= weights[i];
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
    Loading.plain(this, weights);
    return this;
  }

  /**
   * Sets the weights from the natural logarithms in the first {@link #size} entries of an array.
   *
   * @throws BadWeightException if one is NaN or positive infinity; the vector is then undefined
   */
  public Weights setLogs(double[] logs) {
    Loading.logs(this, logs);
    return this;
  }

  /** Sets one weight to 1 and the others to 0. */
  public Weights setUnit(int state) {
    Arrays.fill(buffer(), 0);
    values[Objects.checkIndex(state, size)] = 1;
    return set(values);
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
      Wide.product(a, b, this);
    }
    return this;
  }

  /** Adds another vector of the same size to this one. */
  public Weights add(Weights term) {
    requireMutable();
    requireSameSize(term);
    Sums.add(this, term);
    return this;
  }

  /** Fills an array with each weight over that of another vector, and with 0 where that is 0. */
  public void copyRatios(Weights whole, double[] into) {
    requireSameSize(whole);
    Sums.ratios(this, whole, into);
  }

  /** Makes this vector an exact copy of another of the same size. */
  public Weights copyFrom(Weights source) {
    requireMutable();
    requireSameSize(source);
    System.arraycopy(source.values, 0, values, 0, size);
    return copyAllButValues(source);
  }

  @SuppressWarnings("ReferenceEquality") // A view shares the storage.
  private Weights copyAllButValues(Weights source) {
    if (source.isWide() && mantissas != source.mantissas) {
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

  /** A lighter {@link #copyFrom} for a vector whose common factor is never read. */
  void copySharesFrom(Weights source) {
    if (source.isWide()) {
      copyFrom(source);
    } else {
      Trellis.copy(source.values, 0, values, 0, size);
      total = source.total;
      floor = source.floor;
    }
  }

  /** Returns a mutable copy. */
  public Weights copy() {
    // Unlike a new array, a clone is not first filled with zeros.
    Weights copy = new Weights(size, Limits.build(WHAT, values::clone));
    return copy.copyAllButValues(this).carrying(carry.length == 0 ? EMPTY : carry.clone());
  }

  /** Returns a read-only vector on the same storage, which holds until this one changes. */
  public Weights view() {
    Weights view = new Weights(size, values);
    view.mantissas = mantissas;
    view.exponents = exponents;
    return view.copyAllButValues(this).carrying(carry).freeze();
  }

  /**
   * Attaches, without a copy, what a transition model has left over from its steps and hands on to
   * sensors and queries. Only that model's own classes can interpret it.
   */
  public Weights carrying(double[] numbers) {
    requireMutable();
    carry = numbers;
    return this;
  }

  /** Returns how many numbers are {@linkplain #carrying carried}; for most models none. */
  public int carryLength() {
    return carry.length;
  }

  /** Returns one of the numbers that are {@linkplain #carrying carried}. */
  public double carry(int index) {
    return carry[index];
  }

  /** Makes this vector immutable, so that it can be shared. Later writes throw. */
  public Weights freeze() {
    frozen = true;
    return this;
  }

  /** Freezes a part of a model, and finds out if it has zeros, which would slow its products. */
  public Weights freezeInModel() {
    if (!frozen) {
      positive = !isWide() && Arrays.stream(values, 0, size).allMatch(value -> value > 0);
    }
    return freeze();
  }

  /** Returns a second vector of this size for intermediate results, the same one at each call. */
  public Weights spare() {
    requireMutable();
    if (spare == null) {
      spare = new Weights(size).carrying(carry);
    }
    return spare;
  }

  /** Makes {@link #setLogs} keep its logarithms, for a caller that works on those. */
  public void keepLogs() {
    requireMutable();
    keptLogs = keptLogs.length == 0 ? new double[values.length] : keptLogs;
  }

  /** Returns the logarithms of the weights less {@link #logFactor}, for reading. */
  double[] relativeLogs() {
    if (frozen) {
      Logs logs = frozenLogs;
      if (logs == null) {
        logs = new Logs(Loading.relativeLogs(this, new double[values.length]));
        frozenLogs = logs;
      }
      return logs.values;
    }
    if (!logsKept) {
      keepLogs();
      Loading.relativeLogs(this, keptLogs);
    }
    return keptLogs;
  }

  boolean isFrozen() {
    return frozen;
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

  /** Fills in the mantissas and exponents of a plain vector, ahead of wide arithmetic on them. */
  Weights widen() {
    if (!isWide()) {
      prepareWide();
      System.arraycopy(values, 0, mantissas, 0, size);
      Arrays.fill(exponents, 0);
      Kernel.ACTIVE.split(mantissas, exponents);
    }
    return this;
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
    logsKept = false;
  }

  private void requireSameSize(Weights other) {
    Checks.requireLength(other.size, size, "Weights", "state");
  }

  void scale(int exponent) {
    double factor = Math.scalb(1.0, exponent);
    for (int i = 0; i < values.length; i++) {
      values[i] *= factor;
    }
    total *= factor;
    floor *= factor;
    shift -= exponent;
  }
}

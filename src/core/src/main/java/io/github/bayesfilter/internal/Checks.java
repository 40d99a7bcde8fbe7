package io.github.bayesfilter.internal;

import java.lang.reflect.Array;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** The checks on users' numbers, so that each refusal is worded once. */
public final class Checks {
  private static final double SUM_TOLERANCE = 1e-5;

  private Checks() {}

  /** Whether a value is finite and not negative. */
  public static boolean isWeight(double value) {
    return value >= 0 && value < Double.POSITIVE_INFINITY;
  }

  /** Whether a total is close enough to 1 to be renormalised; the slack allows for rounding. */
  public static boolean isOne(double sum) {
    return Math.abs(sum - 1) <= SUM_TOLERANCE + 1e-14;
  }

  /** The refusal of an entry that is not {@linkplain #isWeight a weight}. */
  public static IllegalArgumentException badWeight(String what, Object name, double value) {
    return new IllegalArgumentException(
        what + ": the entry for " + name + " is " + value + "; expected a finite number >= 0");
  }

  /** The refusal of a total that is not {@linkplain #isOne 1}. */
  public static IllegalArgumentException badSum(String what, double sum) {
    return new IllegalArgumentException(
        what + ": the entries sum to " + sum + "; expected 1, within " + SUM_TOLERANCE);
  }

  /** The same refusal, placed at a step of a sequence. */
  public static IllegalArgumentException atStep(int step, IllegalArgumentException cause) {
    return new IllegalArgumentException("At index " + step + ": " + cause.getMessage(), cause);
  }

  /** Refuses an array or a list of the wrong length. */
  public static void requireLength(int length, int expected, String what, String each) {
    if (length != expected) {
      throw new IllegalArgumentException(
          what + ": got " + length + " entries; expected " + expected + ", one for each " + each);
    }
  }

  /** Refuses a negative count. */
  public static void requireNotNegative(long count, String what) {
    if (count < 0) {
      throw new IllegalArgumentException(what + " is " + count + "; expected 0 or more");
    }
  }

  /** Refuses a count below 1. */
  public static void requirePositive(long count, String what) {
    if (count < 1) {
      throw new IllegalArgumentException(what + " is " + count + "; expected 1 or more");
    }
  }

  /** Returns the value of a user's function at a state, unless it is NaN or infinite. */
  public static double finiteAt(double value, Object state) {
    if (!Double.isFinite(value)) {
      throw new IllegalArgumentException(
          "The function is " + value + " at " + describe(state) + "; expected a finite number");
    }
    return value;
  }

  /** Returns a value as text; for an array that is its start, and not its address. */
  public static String describe(Object value) {
    if (!value.getClass().isArray()) {
      return value.toString();
    }
    int length = Array.getLength(value);
    StringJoiner text = new StringJoiner(", ", "[", length > 8 ? ", ...]" : "]");
    for (int i = 0; i < Math.min(length, 8); i++) {
      text.add(String.valueOf(Array.get(value, i)));
    }
    return text.toString();
  }

  /** Returns the sum of the first {@code count} values, after checking that each is a weight. */
  public static double sumOfWeights(
      double[] values, int count, Supplier<String> what, IntFunction<?> names) {
    double even = 0;
    double odd = count % 2 == 0 ? 0 : values[count - 1];
    long signs = Double.doubleToRawLongBits(odd);
    for (int i = 0; i < count - 1; i += 2) {
      even += values[i];
      odd += values[i + 1];
      signs |= Double.doubleToRawLongBits(values[i]) | Double.doubleToRawLongBits(values[i + 1]);
    }
    double sum = even + odd;
    for (int i = 0; i < count && (signs < 0 || !isWeight(sum)); i++) {
      if (!isWeight(values[i])) {
        throw badWeight(what.get(), names.apply(i), values[i]);
      }
    }
    return sum;
  }

  /** Divides the first {@code count} values by their sum, which may be of any size. */
  public static void normaliseWeights(
      double[] values, int count, Supplier<String> what, IntFunction<?> names) {
    // Scaling down is exact, and keeps the sum of the largest doubles finite.
    double scale = Double.isFinite(sumOfWeights(values, count, what, names)) ? 1 : 0x1p-32;
    double sum = 0;
    for (int i = 0; i < count; i++) {
      sum += values[i] * scale;
    }
    if (sum == 0) {
      throw new IllegalArgumentException(what.get() + ": all weights are 0; expected one above 0");
    }
    for (int i = 0; i < count; i++) {
      double share = values[i] * scale / sum;
      if (share == 0 && values[i] > 0) {
        throw new IllegalArgumentException(
            "%s: the weight for %s is %s, too small a share of its row for a double"
                .formatted(what.get(), names.apply(i), values[i]));
      }
      values[i] = share;
    }
  }

  /** Checks that the first {@code count} values are a distribution, and renormalises them. */
  public static void normalise(
      double[] values, int count, Supplier<String> what, IntFunction<?> names) {
    double sum = sumOfWeights(values, count, what, names);
    if (!isOne(sum)) {
      throw badSum(what.get(), sum);
    }
    for (int i = 0; i < count; i++) {
      values[i] /= sum;
    }
  }
}

package io.github.bayesfilter.engine;

import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.internal.kernel.Doubles;
import io.github.bayesfilter.internal.kernel.Kernel;

/** Checks users' numbers as they enter {@link Weights}, and picks the form that holds them. */
final class Loading {
  private static final double LOG_SAFE = Math.log(Weights.SAFE) + 1;

  private static final int FEW = 8;

  private Loading() {}

  static void plain(Weights into, double[] source) {
    if (into.size > FEW || !fewPlain(into, source)) {
      anyPlain(into, source);
    }
  }

  /** One pass that C2 unrolls whole, for a few ordinary probabilities. */
  private static boolean fewPlain(Weights into, double[] source) {
    double[] values = into.dropFactor().values;
    long least = Long.MAX_VALUE;
    double sum = 0;
    for (int i = FEW - 1; i >= 0; i--) {
      double value = 0;
      if (i < into.size) {
        value = source[i];
        if (!(value >= Weights.SAFE && value <= 1)) {
          return false;
        }
        // Positive doubles are ordered as their bits are, and those compare without a branch.
        least = Math.min(least, Double.doubleToRawLongBits(value));
        sum += value;
      }
      values[i] = value;
    }
    into.floor = Double.longBitsToDouble(least);
    into.total = sum;
    into.positive = true;
    return true;
  }

  private static void anyPlain(Weights into, double[] source) {
    double[] values = load(into, source);
    double least = into.summary[0];
    double largest = into.summary[1];
    double sum = into.summary[2];
    if (!(least >= 0 && sum < Double.POSITIVE_INFINITY)) {
      for (int i = 0; i < into.size; i++) {
        if (!Checks.isWeight(values[i])) {
          throw new BadWeightException(i, values[i], "a finite number >= 0");
        }
      }
    }
    double floor = least > 0 ? least : largest > 0 ? Kernel.ACTIVE.leastPositive(values) : 1;
    if (floor < Weights.SAFE * Math.max(1, largest) || largest > 0x1p900) {
      into.prepareWide();
      for (int i = 0; i < into.size; i++) {
        Wide.storeAny(values[i], into.mantissas, into.exponents, i);
      }
      into.settle();
    } else {
      into.floor = floor;
      into.total = sum;
      into.positive = least > 0;
      if (largest > 1) {
        into.scale(-Math.getExponent(largest) - 1);
      }
    }
  }

  static void logs(Weights into, double[] source) {
    if (into.size >= FEW || !fewLogs(into, source)) {
      anyLogs(into, source);
    }
  }

  /** Two scalar passes, for a few logarithms that are finite and close; else it writes nothing. */
  private static boolean fewLogs(Weights into, double[] source) {
    double high = source[0];
    double low = high;
    for (int i = 1; i < into.size; i++) {
      high = Math.max(high, source[i]);
      low = Math.min(low, source[i]);
    }
    if (!(low - high > LOG_SAFE)) {
      return false;
    }
    double[] values = into.dropFactor().values;
    into.logsKept = into.keptLogs.length > 0;
    double total = 0;
    for (int i = 0; i < into.size; i++) {
      double log = source[i] - high;
      if (into.logsKept) {
        into.keptLogs[i] = log;
      }
      values[i] = Doubles.exp(log);
      total += values[i];
    }
    for (int i = into.size; i < values.length; i++) {
      values[i] = 0;
    }
    into.logScale = high;
    into.floor = Wide.power((int) ((low - high) * (1 / Wide.LN2)) - 2);
    into.total = total;
    into.positive = true;
    return true;
  }

  private static void anyLogs(Weights into, double[] source) {
    double[] values = load(into, source);
    double high = into.summary[1];
    double low = into.summary[0];
    boolean positive = low > Double.NEGATIVE_INFINITY;
    if (!Double.isFinite(into.summary[2])) {
      low = high;
      for (int i = 0; i < into.size; i++) {
        if (!(values[i] < Double.POSITIVE_INFINITY)) {
          throw new BadWeightException(i, values[i], "a finite logarithm, or negative infinity");
        }
        low = values[i] < low && values[i] > Double.NEGATIVE_INFINITY ? values[i] : low;
      }
    }
    into.logScale = high == Double.NEGATIVE_INFINITY ? 0 : high;
    if (high == Double.NEGATIVE_INFINITY || low - high > LOG_SAFE) {
      double top = into.logScale;
      for (int i = 0; i < into.size; i++) {
        values[i] -= top;
      }
      into.logsKept = into.keptLogs.length > 0;
      if (into.logsKept) {
        System.arraycopy(values, 0, into.keptLogs, 0, into.size);
      }
      Kernel.ACTIVE.exp(values, 0, into.size);
      into.floor = low < high ? Wide.power((int) ((low - high) / Wide.LN2) - 2) : 1;
      into.total = Kernel.ACTIVE.sum(values);
      into.positive = positive;
    } else {
      into.prepareWide();
      for (int i = 0; i < into.size; i++) {
        Wide.storeLog(values[i], high, into.mantissas, into.exponents, i);
      }
      Kernel.ACTIVE.exp(into.mantissas, 0, into.size);
      into.settle();
    }
  }

  static double[] relativeLogs(Weights weights, double[] logs) {
    for (int i = 0; i < weights.size; i++) {
      logs[i] =
          weights.isWide()
              ? Math.log(weights.mantissas[i]) + weights.exponents[i] * Wide.LN2
              : Math.log(weights.values[i]);
    }
    return logs;
  }

  @SuppressWarnings("ReferenceEquality") // The source may be the storage itself.
  private static double[] load(Weights into, double[] source) {
    double[] values = into.dropFactor().values;
    if (source != values) {
      System.arraycopy(source, 0, values, 0, into.size);
    }
    for (int i = into.size; i < values.length; i++) {
      values[i] = 0;
    }
    Kernel.ACTIVE.summarise(values, 0, into.size, into.summary);
    return values;
  }
}

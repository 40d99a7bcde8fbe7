package io.github.bayesfilter.engine;

import io.github.bayesfilter.internal.Limits;
import io.github.bayesfilter.internal.kernel.Kernel;

/** Weights for many steps, row after row in one array. A row's common factor is not kept. */
public final class Trellis {
  /** Up to this many entries a whole sequence is held at once. */
  static final int WHOLE = 1 << 22;

  /** Blocks of this many entries stay in the second cache. */
  private static final int CACHED = 1 << 15;

  /** Lifts the product of two plain weights clear of underflow, and leaves it clear of overflow. */
  static final double LIFT = 1 / Weights.SAFE;

  private static final String WHAT = "a vector for each step";

  final int size;
  final double[] entries;

  /** The sum of each row; it is negated where the entries are the mantissas of a wide row. */
  final double[] totals;

  private double[] exponents = {};

  Trellis(int rows, int size) {
    this.size = size;
    entries = allocate(rows, size);
    totals = Limits.doubles(rows, WHAT);
  }

  static double[] allocate(int rows, int size) {
    Limits.requireAtMost((long) rows * size, Limits.ENTRIES, "steps times states held at once");
    return Limits.doubles(rows * size, WHAT);
  }

  /** Returns how many steps to hold at once. Longer sequences are recomputed from checkpoints. */
  static int blockLength(int steps, int size) {
    return (long) steps * size <= WHOLE
        ? Math.max(1, steps)
        : Math.max((int) Math.sqrt(steps) + 1, CACHED / size);
  }

  /** Copies entries; below a few of them a loop beats the call. */
  static void copy(double[] from, int fromIndex, double[] to, int toIndex, int count) {
    if (count == 2) {
      to[toIndex + 1] = from[fromIndex + 1];
      to[toIndex] = from[fromIndex];
    } else {
      System.arraycopy(from, fromIndex, to, toIndex, count);
    }
  }

  void store(int row, Weights weights) {
    if (weights.isWide()) {
      exponents = exponents.length == 0 ? allocate(totals.length, size) : exponents;
      copy(weights.mantissas, 0, entries, row * size, size);
      copy(weights.exponents, 0, exponents, row * size, size);
      totals[row] = -weights.total;
    } else {
      storePlain(row, weights.values, weights.total);
    }
  }

  void storePlain(int row, double[] values, double total) {
    Kernel.ACTIVE.scale(values, 0, 1, entries, row * size, size);
    totals[row] = total;
  }

  /** Sets a vector to a row, and returns it. */
  public Weights load(int row, Weights into) {
    if (!isWide(row)) {
      copy(entries, row * size, into.values, 0, size);
      return into.set(into.values);
    }
    into.dropFactor().prepareWide();
    copy(entries, row * size, into.mantissas, 0, size);
    copy(exponents, row * size, into.exponents, 0, size);
    into.settle();
    return into;
  }

  boolean isWide(int row) {
    return totals[row] < 0;
  }

  /** Returns an entry's share of its row, which may round to 0. */
  public double probability(int row, int state) {
    int at = row * size + state;
    return isWide(row)
        ? Math.scalb(entries[at] / -totals[row], (int) exponents[at])
        : entries[at] / totals[row];
  }

  /** Returns the natural logarithm of an entry's share of its row. */
  public double logProbability(int row, int state) {
    double share = probability(row, state);
    if (share >= Double.MIN_NORMAL) {
      return Math.log(share);
    }
    int at = row * size + state;
    double log = Math.log(entries[at]) - Math.log(Math.abs(totals[row]));
    return isWide(row) ? log + exponents[at] * Wide.LN2 : log;
  }

  /** Writes the shares of a row to the start of an array. */
  public void copyProbabilities(int row, double[] into) {
    if (isWide(row)) {
      for (int i = 0; i < size; i++) {
        into[i] = probability(row, i);
      }
    } else {
      Kernel.ACTIVE.scale(entries, row * size, 1 / totals[row], into, 0, size);
    }
  }

  /** Returns the first state with the largest entry in a row. */
  public int mostLikely(int row) {
    int best = 0;
    double largest = 0;
    for (int i = 0; i < size; i++) {
      double value = isWide(row) ? probability(row, i) : entries[row * size + i];
      if (value > largest) {
        largest = value;
        best = i;
      }
    }
    return best;
  }
}

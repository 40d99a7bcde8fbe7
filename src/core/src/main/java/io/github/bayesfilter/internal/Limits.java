package io.github.bayesfilter.internal;

import java.util.Locale;

/** The documented size limits, and the refusals for going past them. */
public final class Limits {
  /** States in any space. */
  public static final int STATES = 1 << 28;

  /** States of a model that is read pair by pair, which takes the square of this in calls. */
  public static final int PAIRWISE_STATES = 1 << 17;

  /** Entries stored by one matrix or table. */
  public static final int ENTRIES = 1 << 30;

  private Limits() {}

  /** Refuses a count past its limit. */
  public static void requireAtMost(long count, long limit, String what) {
    if (count > limit) {
      throw new IllegalArgumentException(
          String.format(Locale.ROOT, "Too many %s: %,d, and the limit is %,d", what, count, limit));
    }
  }

  /** Refuses to build something that cannot fit in what is left of the heap. */
  public static void requireMemory(long bytes, String what) {
    if (bytes > 1 << 20 && bytes > available()) {
      // What counts as used may be garbage, and only a collection tells.
      System.gc();
      long available = available();
      if (bytes > available) {
        throw new IllegalArgumentException(
            String.format(
                Locale.ROOT,
                "Not enough memory for %s: it needs %,d MB and %,d MB of the heap are free;"
                    + " raise -Xmx or use a smaller or sparser model",
                what,
                bytes >> 20,
                available >> 20));
      }
    }
  }

  /** Leaves a tenth of the heap to the collector, which cannot fill it to the last byte. */
  private static long available() {
    Runtime runtime = Runtime.getRuntime();
    return Math.max(0, runtime.maxMemory() / 10 * 9 - runtime.totalMemory() + runtime.freeMemory());
  }
}

package io.github.bayesfilter.internal;

import java.util.Locale;
import java.util.function.Supplier;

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

  /** Refuses to start on something that is larger than the whole heap. */
  public static void requireMemory(long bytes, String what) {
    if (bytes > 1 << 20 && bytes > Runtime.getRuntime().maxMemory()) {
      throw noRoom(String.format(Locale.ROOT, "%s, which needs %,d MB", what, bytes >> 20));
    }
  }

  /**
   * Builds something large, and refuses it if the heap runs out. How much is free cannot be told
   * beforehand, since what counts as used may be garbage.
   */
  public static <T> T build(String what, Supplier<T> builder) {
    try {
      return builder.get();
    } catch (OutOfMemoryError e) {
      throw noRoom(what);
    }
  }

  /** Returns a new array, or refuses it. */
  public static double[] doubles(int length, String what) {
    requireMemory(8L * length, what);
    return build(what, () -> new double[length]);
  }

  private static IllegalArgumentException noRoom(String what) {
    return new IllegalArgumentException(
        String.format(
            Locale.ROOT,
            "Not enough memory for %s: the heap has %,d MB in all; raise -Xmx or use a smaller or sparser model",
            what,
            Runtime.getRuntime().maxMemory() >> 20));
  }
}

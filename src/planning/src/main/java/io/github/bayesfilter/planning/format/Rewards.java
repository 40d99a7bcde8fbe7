package io.github.bayesfilter.planning.format;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The R statements of a file, kept with their wildcards, and the expected rewards that they give.
 */
final class Rewards {
  private static final int STATE = 2;
  private static final int NEXT = 4;
  private static final int SEEN = 8;

  private final Map<Key, Entry> entries = new HashMap<>();

  /** Which of the four fields some statement names; bit 0 is the action. */
  private final BitSet patterns = new BitSet();

  /** The states that a statement names along with a later field. */
  private final BitSet detailed = new BitSet();

  private int named;
  private int statements;

  /** The mean over all next states, for each action and each statement that can override it. */
  private final Map<List<Integer>, Double> uniformMeans = new HashMap<>();

  private record Key(int action, int state, int next, int seen) {
    @Override
    public int hashCode() {
      return ((state * 0x9E3779B9 + next) * 0x85EBCA6B + action) * 31 + seen;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key k
          && k.action == action
          && k.state == state
          && k.next == next
          && k.seen == seen;
    }
  }

  private record Entry(int order, double value) {}

  boolean isEmpty() {
    return entries.isEmpty();
  }

  void set(int action, int state, int next, int seen, double value) {
    int pattern =
        (action < 0 ? 0 : 1)
            | (state < 0 ? 0 : STATE)
            | (next < 0 ? 0 : NEXT)
            | (seen < 0 ? 0 : SEEN);
    patterns.set(pattern);
    named |= pattern;
    if (state >= 0 && pattern >= NEXT) {
      detailed.set(state);
    }
    entries.put(new Key(action, state, next, seen), new Entry(++statements, value));
  }

  /**
   * Returns the last statement that covers an entry; a field of {@code ALL} matches only {@code *}.
   */
  private Entry last(int action, int state, int next, int seen) {
    Entry last = new Entry(0, 0);
    for (int p = patterns.nextSetBit(0); p >= 0; p = patterns.nextSetBit(p + 1)) {
      Entry entry =
          entries.get(
              new Key(
                  field(p, 1, action),
                  field(p, STATE, state),
                  field(p, NEXT, next),
                  field(p, SEEN, seen)));
      last = entry != null && entry.order > last.order ? entry : last;
    }
    return last;
  }

  private static int field(int pattern, int bit, int index) {
    return (pattern & bit) == 0 ? Names.ALL : index;
  }

  /**
   * Returns R(s, a), given that row of T and the action's rows of O, which have {@code kinds}
   * columns.
   */
  double expected(int action, int state, Table.Row moves, Table.Row[] sights, int kinds) {
    Entry general = last(action, state, Names.ALL, Names.ALL);
    if (named < NEXT) {
      return general.value;
    }
    IntToDoubleFunction after = next -> onArrival(action, state, next, sights, kinds);
    int size = sights.length;
    double sum = 0;
    if (moves.floor() > 0) {
      List<Integer> key = List.of(action, general.order, detailed.get(state) ? state : Names.ALL);
      sum =
          moves.floor()
              * uniformMeans.computeIfAbsent(
                  key, k -> IntStream.range(0, size).mapToDouble(after).sum());
    }
    for (int k = 0; k < moves.columns().length; k++) {
      sum += moves.values()[k] * after.applyAsDouble(moves.columns()[k]);
    }
    return sum / moves.sum(size);
  }

  private double onArrival(int action, int state, int next, Table.Row[] sights, int kinds) {
    if (named < SEEN) {
      return last(action, state, next, Names.ALL).value;
    }
    double sum = 0;
    for (int z = 0; z < kinds; z++) {
      double p = sights[next].get(z);
      sum += p > 0 ? p * last(action, state, next, z).value : 0;
    }
    return sum / sights[next].sum(kinds);
  }
}

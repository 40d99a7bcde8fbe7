package io.github.bayesfilter.flink;

import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.internal.Digest;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Stores states in the order of their names, so that a retrained model may list them in any. */
final class StateOrder {
  final Identity identity;
  private final int[] modelIndex;

  /** Whether the model lists its states in the stored order, as numbered states are. */
  private final boolean inStoredOrder;

  /** The states of stored beliefs: their number, a digest of all names, and the first few. */
  record Identity(int size, String digest, String sample) implements Serializable {}

  StateOrder(StateSpace<?> states) {
    List<String> names = states.asList().stream().map(Digest::nameOf).toList();
    if (Set.copyOf(names).size() < names.size()) {
      throw new IllegalArgumentException(
          "Stored beliefs know states by their toString, but two have the same: " + states);
    }
    modelIndex =
        IntStream.range(0, names.size())
            .boxed()
            .sorted(
                Comparator.comparingInt((Integer i) -> names.get(i).length())
                    .thenComparing(names::get))
            .mapToInt(i -> i)
            .toArray();
    inStoredOrder = IntStream.range(0, modelIndex.length).allMatch(k -> modelIndex[k] == k);
    StateSpace<String> inOrder =
        StateSpace.of(Arrays.stream(modelIndex).mapToObj(names::get).toList());
    String sample = inOrder.toString();
    identity =
        new Identity(
            names.size(), inOrder.digest(), sample.substring(0, Math.min(1000, sample.length())));
  }

  /** Writes numbers that are in the model's order, if there are any, from a place on. */
  void store(double[] values, double[] into, int start) {
    if (inStoredOrder) {
      System.arraycopy(values, 0, into, start, values.length);
      return;
    }
    for (int k = 0; k < values.length; k++) {
      into[start + k] = values[modelIndex[k]];
    }
  }

  /** Fills an array with the numbers from a place on, in the model's order, and returns it. */
  double[] load(double[] stored, int start, double[] values) {
    if (inStoredOrder) {
      System.arraycopy(stored, start, values, 0, values.length);
      return values;
    }
    for (int k = 0; k < values.length; k++) {
      values[modelIndex[k]] = stored[start + k];
    }
    return values;
  }
}

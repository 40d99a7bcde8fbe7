package io.github.bayesfilter.flink;

import io.github.bayesfilter.SavedFilter;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.engine.Exact;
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
  private final int[] storedIndex;
  private final boolean sorted;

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
                Comparator.comparing((Integer i) -> names.get(i).length())
                    .thenComparing(names::get))
            .mapToInt(i -> i)
            .toArray();
    storedIndex = new int[modelIndex.length];
    IntStream.range(0, modelIndex.length).forEach(k -> storedIndex[modelIndex[k]] = k);
    sorted = IntStream.range(0, modelIndex.length).allMatch(k -> modelIndex[k] == k);
    StateSpace<String> inOrder =
        StateSpace.of(Arrays.stream(modelIndex).mapToObj(names::get).toList());
    String sample = inOrder.toString();
    identity =
        new Identity(
            names.size(), inOrder.digest(), sample.substring(0, Math.min(1000, sample.length())));
  }

  SavedFilter forStorage(SavedFilter saved) {
    return pick(saved, modelIndex);
  }

  SavedFilter forModel(SavedFilter saved) {
    return pick(saved, storedIndex);
  }

  private SavedFilter pick(SavedFilter saved, int[] indices) {
    if (sorted) {
      return saved;
    }
    Exact belief = saved.belief();
    return new SavedFilter(
        saved.steps(),
        saved.logLikelihood(),
        new Exact(
            pick(belief.values(), indices),
            pick(belief.exponents(), indices),
            belief.total(),
            belief.floor()),
        saved.carry(),
        -1,
        null,
        0);
  }

  private static double[] pick(double[] values, int[] indices) {
    double[] picked = new double[values.length];
    for (int k = 0; k < picked.length; k++) {
      picked[k] = values[indices[k]];
    }
    return picked;
  }
}

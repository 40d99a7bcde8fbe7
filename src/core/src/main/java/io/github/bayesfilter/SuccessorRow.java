package io.github.bayesfilter;

import io.github.bayesfilter.internal.Checks;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Supplier;

/** Reads what a user lists for one state, in time that depends only on how much that is. */
final class SuccessorRow<S> {
  /** The successors in ascending order, and their values. */
  int[] targets = new int[8];

  double[] values = new double[8];
  int count;

  private final StateSpace<S> states;
  private final double[] sums;

  SuccessorRow(StateSpace<S> states) {
    this.states = states;
    sums = new double[states.size()];
  }

  /** Reads a row; {@code what} names it in errors. */
  void read(Consumer<ObjDoubleConsumer<S>> row, Supplier<String> what) {
    count = 0;
    row.accept((state, value) -> {
      int index = states.find(state);
      if (index < 0) {
        throw new IllegalArgumentException(
            what.get() + ": " + state + " is not one of the states " + states);
      }
      if (!Checks.isWeight(value)) {
        throw Checks.badWeight(what.get(), state, value);
      }
      add(index, value);
    });
    Arrays.sort(targets, 0, count);
    for (int k = 0; k < count; k++) {
      values[k] = sums[targets[k]];
      sums[targets[k]] = 0;
    }
  }

  private void add(int index, double value) {
    if (sums[index] == 0 && value > 0) {
      if (count == targets.length) {
        targets = Arrays.copyOf(targets, 2 * count);
        values = new double[2 * count];
      }
      targets[count++] = index;
    }
    sums[index] += value;
  }
}

package io.github.bayesfilter;

import io.github.bayesfilter.engine.Stretch;
import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.engine.Weights;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The positions in a table of a sequence's actions or observations. They are found for a window of
 * steps at once: there the look-ups overlap, where between two steps each would wait for its loads.
 */
final class Symbols<T> {
  private static final int WINDOW = 1 << 16;

  private final StateSpace<T> alphabet;
  private final IntFunction<? extends @Nullable T> values;
  private final int length;
  private final int[] positions;
  private int first = -WINDOW;

  Symbols(StateSpace<T> alphabet, int length, IntFunction<? extends @Nullable T> values) {
    this.alphabet = alphabet;
    this.values = values;
    this.length = length;
    positions = new int[Math.min(WINDOW, length)];
  }

  /** Returns the position of a step's value, which is negative if it is missing or unknown. */
  int at(int step) {
    if ((step & -WINDOW) != first) {
      load(step & -WINDOW);
    }
    return positions[step - first];
  }

  /** Returns the window around a step, for observations with these columns. */
  Stretch stretch(int step, Transition move, Weights[] columns, Weights ones) {
    at(step);
    return new Stretch(
        move, columns, ones, positions, first, first + Math.min(WINDOW, length - first));
  }

  private void load(int start) {
    first = -WINDOW;
    int count = Math.min(WINDOW, length - start);
    for (int k = 0; k < count; k++) {
      positions[k] = find(start + k);
    }
    first = start;
  }

  private int find(int step) {
    try {
      T value = values.apply(step);
      if (value == null) {
        return Stretch.MISSING;
      }
      int position = alphabet.find(value);
      return position < 0 ? Stretch.UNLISTED : position;
    } catch (RuntimeException early) {
      // If the step is ever reached, reading it again reports the fault in its place.
      return Stretch.UNLISTED;
    }
  }
}

package io.github.bayesfilter.flink;

import io.github.bayesfilter.SavedFilter;
import io.github.bayesfilter.engine.Exact;
import java.util.Arrays;

/**
 * A key's filter after its events up to a time. Its numbers are one array that is overwritten: on
 * the heap backend, each further object is a cache miss, and each new one work for the collector.
 */
final class Stored {
  static final double[] NONE = {};

  // Where things are among the numbers, after the three parts of the log-likelihood.
  private static final int TOTAL = 3;
  static final int FLOOR = 4;
  static final int VALUES = 5;

  long time;
  long steps;

  /** The values are in the order of the states' names. If the floor is 0, exponents follow them. */
  double[] numbers = NONE;

  /** Never written to, so copies share it. */
  double[] carry = NONE;

  /** Returns how many numbers a belief over so many states has. */
  static int length(int states, double floor) {
    return VALUES + (floor == 0 ? 2 * states : states);
  }

  void set(long time, SavedFilter filter, StateOrder order) {
    Exact belief = filter.belief();
    int states = belief.values().length;
    int length = length(states, belief.floor());
    this.time = time;
    steps = filter.steps();
    if (numbers.length != length) {
      numbers = new double[length];
    }
    System.arraycopy(filter.logLikelihood(), 0, numbers, 0, TOTAL);
    numbers[TOTAL] = belief.total();
    numbers[FLOOR] = belief.floor();
    order.store(belief.values(), numbers, VALUES);
    order.store(belief.exponents(), numbers, VALUES + states);
    if (carry.length + filter.carry().length > 0) {
      carry = filter.carry();
    }
  }

  /** The result keeps its values in the given array, which has an entry for each state. */
  SavedFilter filter(StateOrder order, double[] values) {
    order.load(numbers, VALUES, values);
    double[] exponents =
        numbers[FLOOR] == 0
            ? order.load(numbers, VALUES + values.length, new double[values.length])
            : NONE;
    Exact belief = new Exact(values, exponents, numbers[TOTAL], numbers[FLOOR]);
    return new SavedFilter(steps, Arrays.copyOf(numbers, TOTAL), belief, carry, -1, null, 0);
  }

  Stored copy() {
    Stored copy = new Stored();
    copy.time = time;
    copy.steps = steps;
    copy.numbers = numbers.clone();
    copy.carry = carry;
    return copy;
  }
}

package io.github.bayesfilter;

import io.github.bayesfilter.engine.ForwardBank;
import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.internal.Limits;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.IntConsumer;

/**
 * Many exact filters under one pair of tables, stepped together many times faster than one by one.
 * Filters are numbered from 0, and actions and observations go by their indices in the tables. The
 * guarantees of {@link BayesFilter} hold for each filter. A bank belongs to one thread, also for
 * reading, and takes 8 bytes for each state of each filter, or 24 where beliefs span over 1e258.
 *
 * <p>A filter's number out of range gets an {@link IndexOutOfBoundsException}.
 *
 * @param <S> the type of states
 */
public final class FilterBank<S> {
  /** In place of an action, no prediction; in place of an observation, no correction. */
  public static final int NONE = -1;

  private static final int[] NO_FILTERS = {};

  private final Belief<S> prior;
  private final int count;
  private final int actionCount;
  private final int observationCount;
  private final boolean hasActions;
  private final ForwardBank bank;

  /** In a model without actions, the filters whose prior still waits for its observation. */
  private final BitSet waiting = new BitSet();

  private final BitSet failed = new BitSet();
  private final IntConsumer fail = failed::set;
  private int[] adjusted = {};

  private FilterBank(
      int count, Belief<S> prior, Transition[] matrices, boolean hasActions, Weights[] columns) {
    this.count = count;
    this.prior = prior;
    this.hasActions = hasActions;
    actionCount = matrices.length;
    observationCount = columns.length;
    bank =
        Limits.build(
            count + " filters", () -> new ForwardBank(count, prior.weights(), matrices, columns));
    waiting.set(0, count, !hasActions);
  }

  /**
   * Returns {@code count} filters that start from one prior.
   *
   * @throws IllegalArgumentException if the motion is not a table or a tabulated chain, a model is
   *     over other states, or the count is not from 1 to 2^30 or outgrows the heap
   */
  public static <S, A> FilterBank<S> of(
      int count, Belief<S> prior, TransitionModel<S, A> motion, MeasurementTable<S, ?> sensor) {
    Checks.requirePositive(count, "count");
    Limits.requireAtMost(count, Limits.ENTRIES, "filters");
    sensor.requireStates(prior.states());
    if (!(motion.bind(prior.states()) instanceof TransitionTable.Matrices<A> table)) {
      throw new IllegalArgumentException(
          "A bank needs a table of transitions over a fixed list of actions; use tabulate");
    }
    return new FilterBank<>(count, prior, table.byIndex, motion.hasActions(), sensor.columns);
  }

  /** Returns the number of filters. */
  public int size() {
    return count;
  }

  /**
   * Updates filter i with {@code actions[i]} and {@code observations[i]}, either of which may be
   * {@link #NONE}. A {@link MarkovChain} has the one action 0, and its first update only corrects.
   *
   * @return in ascending order, the filters whose observation was impossible; they stay as they
   *     were
   * @throws IllegalArgumentException if a length or an index is wrong; then no filter changes
   */
  public int[] update(int[] actions, int[] observations) {
    requireIndices(actions, actionCount, "action");
    requireIndices(observations, observationCount, "observation");
    failed.clear();
    bank.update(waiting.isEmpty() ? actions : withoutFirstPredictions(actions), observations, fail);
    for (int i = waiting.nextSetBit(0); i >= 0; i = waiting.nextSetBit(i + 1)) {
      if ((actions[i] != NONE || observations[i] != NONE) && !failed.get(i)) {
        waiting.clear(i);
      }
    }
    return failed.isEmpty() ? NO_FILTERS : failed.stream().toArray();
  }

  private int[] withoutFirstPredictions(int[] actions) {
    adjusted = adjusted.length == 0 ? new int[count] : adjusted;
    System.arraycopy(actions, 0, adjusted, 0, count);
    for (int i = waiting.nextSetBit(0); i >= 0; i = waiting.nextSetBit(i + 1)) {
      adjusted[i] = NONE;
    }
    return adjusted;
  }

  private void requireIndices(int[] indices, int size, String kind) {
    Checks.requireLength(
        indices.length, count, kind.equals("action") ? "Actions" : "Observations", "filter");
    int signs = 0;
    for (int index : indices) {
      signs |= (index + 1) | (size - 1 - index);
    }
    for (int i = 0; signs < 0 && i < count; i++) {
      if (indices[i] < NONE || indices[i] >= size) {
        throw new IllegalArgumentException(
            "The %s index of filter %d is %d; expected -1 to %d"
                .formatted(kind, i, indices[i], size - 1));
      }
    }
  }

  /** Returns a snapshot of one filter's belief. */
  public Belief<S> belief(int filter) {
    return Belief.fromWeights(prior.states(), weights(filter));
  }

  /**
   * Returns the probability of a state in one filter.
   *
   * @throws IllegalArgumentException if the state is unknown
   */
  public double probability(int filter, S state) {
    return weights(filter).probability(prior.states().indexOf(state));
  }

  /** Returns the most likely state in one filter; of equally likely ones, the first. */
  public S mostLikely(int filter) {
    return prior.states().get(weights(filter).mostLikely());
  }

  /** Returns ln p(all observations) of one filter. */
  public double logLikelihood(int filter) {
    return bank.logLikelihood(Objects.checkIndex(filter, count));
  }

  /** Takes one filter back to the prior. */
  public void reset(int filter) {
    resume(filter, prior);
    waiting.set(filter, !hasActions);
  }

  /**
   * Has one filter carry on from a belief, as {@link BayesFilter#resume(Belief)} does.
   *
   * @throws IllegalArgumentException if the belief is over other states
   */
  public void resume(int filter, Belief<S> belief) {
    bank.restart(Objects.checkIndex(filter, count), belief.over(prior.states()).weights());
    waiting.clear(filter);
  }

  private Weights weights(int filter) {
    return bank.belief(Objects.checkIndex(filter, count));
  }
}

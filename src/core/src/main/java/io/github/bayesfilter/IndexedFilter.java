package io.github.bayesfilter;

import io.github.bayesfilter.engine.BadWeightException;
import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.internal.Checks;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A view of a {@link BayesFilter} for hot loops, with indices and arrays in place of objects. An
 * index is a position in a table's list of actions or observations, or in the state space; a {@link
 * MarkovChain} has the one action 0. Arrays have an entry for each state, and are not kept.
 *
 * <p>Each method has the meaning and the exceptions of its namesake in {@link Filter}. An index out
 * of range gets an {@link IndexOutOfBoundsException}, and an index into a model that is not a table
 * an {@link IllegalStateException}.
 */
public final class IndexedFilter {
  /** The index of a missing observation. */
  public static final int MISSING = -1;

  private final BayesFilter<?, ?, ?> filter;

  IndexedFilter(BayesFilter<?, ?, ?> filter) {
    this.filter = filter;
  }

  /** Moves the belief under the action at an index. */
  public void predict(int action) {
    predict(filter, action);
  }

  private static <A> void predict(BayesFilter<?, A, ?> filter, int action) {
    filter.predict(actionAt(filter, action));
  }

  /** Weighs the belief by the observation at an index. */
  public void correct(int observation) {
    if (!tryCorrect(observation)) {
      throw filter.impossibleNow(table(filter.currentSensor()).observations().get(observation));
    }
  }

  /** Like {@link #correct}, but returns false for an impossible observation. */
  public boolean tryCorrect(int observation) {
    return filter.weigh(
        observation == MISSING ? null : column(filter.currentSensor(), observation));
  }

  /** Predicts and corrects, both or neither. */
  public void update(int action, int observation) {
    if (!tryUpdate(action, observation)) {
      throw filter.impossibleNext(
          table(sensorAfter(filter, action)).observations().get(observation));
    }
  }

  /** Like {@link #update}, but returns false for an impossible observation. */
  public boolean tryUpdate(int action, int observation) {
    return advance(
        filter,
        action,
        observation == MISSING ? null : column(sensorAfter(filter, action), observation));
  }

  /** Weighs the belief by p(z | state) for each state. */
  public void correctWithLikelihoods(double[] likelihoods) {
    if (!tryCorrectWithLikelihoods(likelihoods)) {
      throw filter.impossibleNow(likelihoods);
    }
  }

  /** Like {@link #correctWithLikelihoods}, but returns false if they rule out every state. */
  public boolean tryCorrectWithLikelihoods(double[] likelihoods) {
    return filter.weigh(load(likelihoods, false));
  }

  /** Predicts and then weighs the belief by p(z | state) for each state, both or neither. */
  public void updateWithLikelihoods(int action, double[] likelihoods) {
    if (!tryUpdateWithLikelihoods(action, likelihoods)) {
      throw filter.impossibleNext(likelihoods);
    }
  }

  /** Like {@link #updateWithLikelihoods}, but returns false if they rule out every state. */
  public boolean tryUpdateWithLikelihoods(int action, double[] likelihoods) {
    return advance(filter, action, load(likelihoods, false));
  }

  /** Weighs the belief by ln p(z | state) for each state. */
  public void correctWithLogLikelihoods(double[] logLikelihoods) {
    if (!tryCorrectWithLogLikelihoods(logLikelihoods)) {
      throw filter.impossibleNow(logLikelihoods);
    }
  }

  /** Like {@link #correctWithLogLikelihoods}, but returns false if they rule out every state. */
  public boolean tryCorrectWithLogLikelihoods(double[] logLikelihoods) {
    return filter.weigh(load(logLikelihoods, true));
  }

  /** Predicts and then weighs the belief by ln p(z | state) for each state, both or neither. */
  public void updateWithLogLikelihoods(int action, double[] logLikelihoods) {
    if (!tryUpdateWithLogLikelihoods(action, logLikelihoods)) {
      throw filter.impossibleNext(logLikelihoods);
    }
  }

  /** Like {@link #updateWithLogLikelihoods}, but returns false if they rule out every state. */
  public boolean tryUpdateWithLogLikelihoods(int action, double[] logLikelihoods) {
    return advance(filter, action, load(logLikelihoods, true));
  }

  /** Returns the probability of the state at an index. */
  public double probability(int state) {
    return filter.forward.belief().probability(state);
  }

  /** Returns the natural logarithm of the probability of the state at an index. */
  public double logProbability(int state) {
    return filter.forward.belief().logProbability(state);
  }

  /** Returns the index of the most likely state; of equally likely ones, the first. */
  public int mostLikely() {
    return filter.forward.belief().mostLikely();
  }

  /**
   * Writes the probability of each state to an array.
   *
   * @throws IllegalArgumentException if its length is not the number of states
   */
  public void copyProbabilities(double[] into) {
    Checks.requireLength(into.length, filter.states.size(), "Probabilities", "state");
    filter.forward.belief().copyProbabilities(into);
  }

  /**
   * Runs a query on the belief without a copy of it. The weights are read-only and not normalised,
   * and hold only during the call.
   */
  public <R> R query(Function<? super Weights, ? extends R> query) {
    return query.apply(filter.forward.belief().carrying(filter.carry).view());
  }

  /**
   * Returns the filter's numbers, for storage.
   *
   * @param withStep whether to include the prediction and the evidence of the step in progress
   */
  public SavedFilter save(boolean withStep) {
    return SavedFilter.of(filter, withStep, new double[filter.states.size()]);
  }

  /**
   * Like {@code save(false)}, but the result holds the belief's unnormalised values in the caller's
   * array, and so is valid only until that array is next written.
   *
   * @throws IllegalArgumentException if its length is not the number of states
   */
  public SavedFilter saveInto(double[] values) {
    return SavedFilter.of(filter, false, values);
  }

  /**
   * Carries on from stored numbers, which must be of the same states in the same order.
   *
   * @throws IllegalArgumentException if they are of another size, or damaged; nothing then changes
   */
  public void restore(SavedFilter saved) {
    saved.restore(filter);
  }

  private Weights load(double[] values, boolean logs) {
    String what = logs ? "Log-likelihoods" : "Likelihoods";
    Checks.requireLength(values.length, filter.scratch.size(), what, "state");
    try {
      return logs ? filter.scratch.setLogs(values) : filter.scratch.set(values);
    } catch (BadWeightException e) {
      throw e.in(what, "state " + filter.states.get(e.index()));
    }
  }

  private static <A> boolean advance(
      BayesFilter<?, A, ?> filter, int action, @Nullable Weights likelihoods) {
    if (filter.isAtFirstObservation()) {
      checkIndex(action, 1, "action");
      return filter.weigh(likelihoods);
    }
    Transition transition =
        filter.transitions instanceof TransitionTable.Matrices<A> table
            ? table.byIndex[checkIndex(action, table.byIndex.length, "action")]
            : filter.transition(actionAt(filter, action));
    if (!filter.advance(transition, likelihoods)) {
      return false;
    }
    if (filter.remembers) {
      filter.remember(actionAt(filter, action));
    }
    return true;
  }

  private static <A> MeasurementModel<?, ?> sensorAfter(BayesFilter<?, A, ?> filter, int action) {
    return filter.fixedSensor != null
        ? filter.fixedSensor
        : filter.sensorAfter(actionAt(filter, action));
  }

  private static <A> A actionAt(BayesFilter<?, A, ?> filter, int action) {
    if (filter.listedActions.isEmpty()) {
      throw new IllegalStateException("Actions have indices only in a table; use tabulate");
    }
    return filter.listedActions.get(checkIndex(action, filter.listedActions.size(), "action"));
  }

  private static Weights column(MeasurementModel<?, ?> sensor, int observation) {
    Weights[] columns = table(sensor).columns;
    return columns[checkIndex(observation, columns.length, "observation")];
  }

  private static MeasurementTable<?, ?> table(MeasurementModel<?, ?> sensor) {
    MeasurementTable<?, ?> table = MeasurementTable.behind(sensor);
    if (table != null) {
      return table;
    }
    throw new IllegalStateException("Observations have indices only in a table; use tabulate");
  }

  private static int checkIndex(int index, int size, String kind) {
    if (index < 0 || index >= size) {
      throw new IndexOutOfBoundsException(
          "The " + kind + " index is " + index + "; expected 0 to " + (size - 1));
    }
    return index;
  }
}

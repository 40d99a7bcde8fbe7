package io.github.bayesfilter.engine;

import org.jspecify.annotations.Nullable;

/**
 * A model bound to one sequence, for one thread. Steps count from 0 and may be read in any order.
 * What a method returns is valid only until the next call, except that a transition may be fetched
 * after likelihoods.
 */
public interface Steps {
  /** Returns the number of steps. */
  int length();

  /** Returns the frozen belief before the first step. */
  Weights prior();

  /** Returns the move into a step, or null if the prior already describes that step. */
  @Nullable Transition transition(int step);

  /** Returns the likelihoods of a step's observation, or null if it is missing. */
  @Nullable Weights likelihoods(int step);

  /** Returns the stretch around a step, or null if the models must be asked at each step. */
  default @Nullable Stretch stretch(int step) {
    return null;
  }

  /** Returns a new array of what the belief {@linkplain Weights#carry carries} after a step. */
  double[] carry(int step);

  /** Returns the report of the first impossible observation, of which there must be one. */
  RuntimeException impossible();
}

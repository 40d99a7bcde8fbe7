package io.github.bayesfilter.engine;

/**
 * A transition model bound to a state space: the matrix of each action.
 *
 * @param <A> the type of actions
 */
@FunctionalInterface
public interface Transitions<A> {
  /**
   * Returns the matrix of an action, which need only stay valid until the next call.
   *
   * @throws IllegalArgumentException if the action is unknown or its probabilities are invalid
   */
  Transition of(A action);

  /**
   * Returns the matrix of an action after a history that left something over, such as a part of a
   * grid cell, and writes what is left over now.
   *
   * @param before an array from {@link #carry}, which stays as it is
   * @param after another such array
   */
  default Transition of(A action, double[] before, double[] after) {
    return of(action);
  }

  /** Returns a new array of what a belief {@linkplain Weights#carry carries} for this model. */
  default double[] carry(Weights belief) {
    return new double[0];
  }
}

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
}

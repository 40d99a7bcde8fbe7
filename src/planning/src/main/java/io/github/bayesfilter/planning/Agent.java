package io.github.bayesfilter.planning;

/**
 * Chooses actions through one episode, from what it has observed. It belongs to one thread.
 *
 * @param <A> the type of actions
 * @param <Z> the type of observations
 */
public interface Agent<A, Z> {
  /** Returns the action to take now. */
  A act();

  /** Learns which action was taken, which need not be the one it chose, and what was then seen. */
  void observe(A action, Z observation);
}

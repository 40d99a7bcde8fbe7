package io.github.bayesfilter.planning;

/**
 * A policy, and bounds on the best value at the start belief. The policy's vectors attain the lower
 * bound on a reward, or the upper bound on a cost.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 * @param policy the best policy found
 * @param lower the best value is at least this
 * @param upper the best value is at most this
 * @param ending why the search stopped
 */
public record Solution<S, A>(Policy<S, A> policy, double lower, double upper, Ending ending) {
  /** Why a search stopped. */
  public enum Ending {
    /** The bounds are within the precision, or PBVI's own has stopped rising. */
    CONVERGED,
    /** The time ran out. */
    TIME_LIMIT,
    /** The bounds filled a third of the heap. */
    MEMORY_LIMIT,
    /** The caller asked. */
    CANCELLED
  }
}

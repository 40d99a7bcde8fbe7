package io.github.bayesfilter;

import io.github.bayesfilter.internal.Checks;
import java.util.ArrayList;
import java.util.List;

/**
 * A log with the true state of each step.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 * @param <Z> the type of observations
 * @param states the state in which each observation was made
 * @param sequence the actions and observations
 */
public record Trajectory<S, A, Z>(List<S> states, Sequence<A, Z> sequence) {
  /**
   * Copies the states.
   *
   * @throws IllegalArgumentException unless there is one for each step
   */
  public Trajectory {
    Checks.requireLength(states.size(), sequence.length(), "States", "step");
    int unlabelled = new ArrayList<>(states).indexOf(null);
    if (unlabelled >= 0) {
      throw new IllegalArgumentException(
          "The state at index " + unlabelled + " is null; split the log there");
    }
    states = List.copyOf(states);
  }
}

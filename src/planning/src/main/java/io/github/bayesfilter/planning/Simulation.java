package io.github.bayesfilter.planning;

import java.util.List;
import java.util.random.RandomGenerator;

/**
 * A POMDP given as a way to draw what happens next. States must be immutable, and observations must
 * have {@code equals} and {@code hashCode}.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 * @param <Z> the type of observations
 */
public interface Simulation<S, A, Z> {
  /**
   * What one action leads to.
   *
   * @param <S> the type of states
   * @param <Z> the type of observations
   * @param state the next state
   * @param observation what is seen there
   * @param reward the reward, or the cost if the simulation {@link #minimises}
   * @param ends whether the episode is over
   */
  record Step<S, Z>(S state, Z observation, double reward, boolean ends) {}

  /** Returns all actions. */
  List<A> actions();

  /** Returns the factor from 0 to 1 by which a reward counts less for each step that it waits. */
  double discount();

  /** Draws a first state. */
  S start(RandomGenerator random);

  /** Draws the outcome of an action. */
  Step<S, Z> step(S state, A action, RandomGenerator random);

  /**
   * Returns the actions worth trying in a state, at least one. They may depend only on what the
   * agent knows for certain, and so be the same in all states of a belief.
   */
  default List<A> legalActions(S state) {
    return actions();
  }

  /** Returns whether this is an observation at all, so that a mistyped one can be refused. */
  default boolean knows(Z observation) {
    return true;
  }

  /** Returns whether rewards are costs. */
  default boolean minimises() {
    return false;
  }

  /** Returns after how many steps an episode is over in any case. */
  default int horizon() {
    return Integer.MAX_VALUE;
  }
}

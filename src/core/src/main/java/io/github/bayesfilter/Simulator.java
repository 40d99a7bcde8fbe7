package io.github.bayesfilter;

import io.github.bayesfilter.engine.Transitions;
import io.github.bayesfilter.engine.Workspace;
import java.util.random.RandomGenerator;

/**
 * A true state that moves as a {@link HiddenModel} says. It belongs to one thread.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 * @param <Z> the type of observations
 */
public final class Simulator<S, A, Z> {
  private final HiddenModel<S, A, Z> model;
  private final RandomGenerator random;
  private final Transitions<A> transitions;
  private final Workspace workspace;
  private final double[] carry;
  private final double[] pending;
  private boolean waiting;
  private int state;

  Simulator(HiddenModel<S, A, Z> model, RandomGenerator random) {
    this.model = model;
    this.random = random;
    transitions = model.motion().bind(model.states());
    workspace = new Workspace(model.states().size());
    carry = transitions.carry(model.prior().weights());
    pending = carry.clone();
    waiting = !model.motion().hasActions();
    state = model.prior().weights().sample(random);
  }

  /** Returns the true state. */
  public S state() {
    return model.states().get(state);
  }

  /**
   * Draws the next state and returns it. In a model without actions the first call stays at the
   * state that the prior gave.
   *
   * @throws IllegalArgumentException if the action is unknown
   */
  public S move(A action) {
    if (!waiting) {
      state = transitions.of(action, carry, pending).sample(state, random, workspace);
      System.arraycopy(pending, 0, carry, 0, carry.length);
    }
    waiting = false;
    return state();
  }

  /**
   * {@linkplain #move Moves}, and returns an observation of the new state.
   *
   * @throws UnsupportedOperationException if the sensor cannot {@link MeasurementModel#sample}
   */
  public Z step(A action) {
    return model.sensor(action).sample(move(action), random);
  }
}

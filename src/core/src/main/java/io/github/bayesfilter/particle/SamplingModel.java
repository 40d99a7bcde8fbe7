package io.github.bayesfilter.particle;

import io.github.bayesfilter.NoAction;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.TransitionModel;
import io.github.bayesfilter.engine.Transitions;
import io.github.bayesfilter.engine.Workspace;
import java.util.function.BiFunction;
import java.util.random.RandomGenerator;

/**
 * How the hidden state moves, as a way to draw from p(to | from, action).
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
@FunctionalInterface
public interface SamplingModel<S, A> {
  /** Draws the next state. It must not change {@code from}, which other particles may share. */
  S sample(S from, A action, RandomGenerator random);

  /** Returns whether an action comes before each observation, as {@link TransitionModel} does. */
  default boolean hasActions() {
    return true;
  }

  /** Returns a model without actions, whose prior is at the first observation. */
  static <S> SamplingModel<S, NoAction> chain(BiFunction<S, RandomGenerator, S> next) {
    return new SamplingModel<>() {
      @Override
      public S sample(S from, NoAction action, RandomGenerator random) {
        return next.apply(from, random);
      }

      @Override
      public boolean hasActions() {
        return false;
      }
    };
  }

  /**
   * Returns the sampling form of a transition model, for use by one thread.
   *
   * @throws IllegalArgumentException if the model is over other states
   */
  static <S, A> SamplingModel<S, A> of(StateSpace<S> states, TransitionModel<S, A> model) {
    Transitions<A> transitions = model.bind(states);
    Workspace workspace = new Workspace(states.size());
    return new SamplingModel<>() {
      @Override
      public S sample(S from, A action, RandomGenerator random) {
        return states.get(transitions.of(action).sample(states.indexOf(from), random, workspace));
      }

      @Override
      public boolean hasActions() {
        return model.hasActions();
      }
    };
  }
}

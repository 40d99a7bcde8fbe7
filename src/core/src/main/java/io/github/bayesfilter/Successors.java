package io.github.bayesfilter;

import java.util.function.ObjDoubleConsumer;

/**
 * A sparse transition model, given by where each state can go.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
@FunctionalInterface
public interface Successors<S, A> {
  /** Calls {@code to.accept(state, probability)} for each successor; repeated ones add up. */
  void list(S from, A action, ObjDoubleConsumer<S> to);

  /** Returns the chance of landing in a uniformly drawn state instead of a listed one. */
  default double anywhere(S from, A action) {
    return 0;
  }
}

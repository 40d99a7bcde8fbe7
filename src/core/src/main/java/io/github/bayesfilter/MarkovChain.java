package io.github.bayesfilter;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ObjDoubleConsumer;

/**
 * A transition model without actions: p(to | from). Its prior describes the state at the first
 * observation. Filter it with {@link HmmFilter}.
 *
 * @param <S> the type of states
 */
@FunctionalInterface
public interface MarkovChain<S> extends TransitionModel<S, NoAction> {
  /** Returns p(to | from). */
  double probability(S from, S to);

  @Override
  default double probability(S from, NoAction action, S to) {
    return probability(from, to);
  }

  @Override
  default List<NoAction> actions() {
    return List.of(NoAction.NONE);
  }

  @Override
  default boolean hasActions() {
    return false;
  }

  /**
   * Returns the distribution that a step leaves unchanged.
   *
   * @throws IllegalArgumentException if there is more than one, or more than 4,096 states
   */
  default Belief<S> stationary(StateSpace<S> states) {
    return stationary(states, NoAction.NONE);
  }

  /**
   * Freezes a chain into a table, as {@link TransitionModel#tabulate} does.
   *
   * @throws IllegalArgumentException naming the state of a bad row
   */
  static <S> MarkovChain<S> tabulate(StateSpace<S> states, MarkovChain<S> chain) {
    return of(TransitionModel.tabulate(states, List.of(NoAction.NONE), chain), NoAction.NONE);
  }

  /**
   * Like {@link #tabulate}, for weights of any scale: each row is divided by its sum.
   *
   * @throws IllegalArgumentException naming the state of a bad or all-zero row
   */
  static <S> MarkovChain<S> fromWeights(StateSpace<S> states, MarkovChain<S> weights) {
    return of(TransitionModel.fromWeights(states, List.of(NoAction.NONE), weights), NoAction.NONE);
  }

  /**
   * Builds a chain from a function that calls {@code to.accept(state, probability)} for each
   * successor.
   *
   * @throws IllegalArgumentException naming the state of a bad row
   */
  static <S> MarkovChain<S> fromSuccessors(
      StateSpace<S> states, BiConsumer<S, ObjDoubleConsumer<S>> chain) {
    return of(
        TransitionModel.fromSuccessors(
            states, List.of(NoAction.NONE), (from, none, to) -> chain.accept(from, to)),
        NoAction.NONE);
  }

  /**
   * Copies a chain from {@code rows[from][to]}.
   *
   * @throws IllegalArgumentException naming the state of a bad row or a wrong size
   */
  static <S> MarkovChain<S> of(StateSpace<S> states, double[][] rows) {
    return of(TransitionModel.of(states, List.of(NoAction.NONE), rows), NoAction.NONE);
  }

  /**
   * Returns the chain that results from taking the same action at every step.
   *
   * @throws IllegalArgumentException if the model is a table without that action
   */
  static <S, A> MarkovChain<S> of(TransitionModel<S, A> model, A action) {
    if (model instanceof TransitionTable<S, A> table) {
      table.bind(table.states()).of(action);
    }
    return new RepeatedAction<>(model, action);
  }
}

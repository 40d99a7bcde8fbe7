package io.github.bayesfilter;

import io.github.bayesfilter.engine.Transitions;
import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.internal.Limits;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ObjDoubleConsumer;
import java.util.function.ToDoubleBiFunction;

/**
 * How the hidden state moves: p(to | from, action). For each state and action the probabilities
 * must be finite, not negative, and sum to 1 within 1e-5; they are then renormalised.
 *
 * <p>A bare lambda is called afresh for every pair of states at each step, so it may depend on time
 * and take any action. {@link #tabulate} freezes it into a table, which is far faster. For a model
 * without actions see {@link MarkovChain}.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
@FunctionalInterface
public interface TransitionModel<S, A> {
  /** Returns p(to | from, action). */
  double probability(S from, A action, S to);

  /**
   * Returns the bulk form of this model, for use by one thread. Filters call this; a representation
   * of a model overrides it.
   *
   * @throws IllegalArgumentException if the model is over other states, or there are too many
   */
  default Transitions<A> bind(StateSpace<S> states) {
    return TransitionRows.atEachStep(states, this);
  }

  /** Returns the actions in the order of their indices, or none if the model does not list them. */
  default List<A> actions() {
    return List.of();
  }

  /**
   * Returns whether an action comes before each observation. If not, the prior describes the state
   * at the first observation, as is usual for hidden Markov models.
   */
  default boolean hasActions() {
    return true;
  }

  /**
   * Returns the distribution that repeating an action leaves unchanged, {@code b = b T}. It is
   * solved directly, so periodic and slowly mixing chains are no harder than others.
   *
   * @throws IllegalArgumentException if there is more than one, or more than 4,096 states
   */
  default Belief<S> stationary(StateSpace<S> states, A action) {
    return Stationary.of(states, bind(states), action);
  }

  /**
   * Freezes a model into a table, stored in the form that suits its structure.
   *
   * @throws IllegalArgumentException naming the action and state of a bad row, or for more than
   *     131,072 states
   */
  static <S, A> TransitionTable<S, A> tabulate(
      StateSpace<S> states, List<? extends A> actions, TransitionModel<S, A> model) {
    return new TransitionTable<>(
        states, actions, action -> TransitionRows.tabulate(states, action, model, false));
  }

  /**
   * Like {@link #tabulate}, for weights of any scale, such as counts: each row is divided by its
   * sum.
   *
   * @throws IllegalArgumentException naming the action and state of a bad or all-zero row
   */
  static <S, A> TransitionTable<S, A> fromWeights(
      StateSpace<S> states, List<? extends A> actions, TransitionModel<S, A> weights) {
    return new TransitionTable<>(
        states, actions, action -> TransitionRows.tabulate(states, action, weights, true));
  }

  /**
   * Copies a table from arrays, with {@code matrices[action][from][to]} in the order of the lists.
   *
   * @throws IllegalArgumentException naming the action and state of a bad row or a wrong size
   */
  static <S, A> TransitionTable<S, A> of(
      StateSpace<S> states, List<? extends A> actions, double[][]... matrices) {
    Checks.requireLength(matrices.length, actions.size(), "Transition matrices", "action");
    return new TransitionTable<>(
        states,
        actions,
        action -> TransitionRows.copy(states, action, matrices[actions.indexOf(action)]));
  }

  /**
   * Builds a table from the successors of each state, in time and memory proportional to their
   * number.
   *
   * @throws IllegalArgumentException naming the action and state of a bad row
   */
  static <S, A> TransitionTable<S, A> fromSuccessors(
      StateSpace<S> states, List<? extends A> actions, Successors<S, A> model) {
    return new TransitionTable<>(
        states, actions, action -> TransitionRows.list(states, action, model));
  }

  /**
   * Returns a model in continuous time, whose action is the time t since the last step and whose
   * matrix is {@code exp(Q t)}. A step throws {@link IllegalArgumentException} for a negative time.
   *
   * @param rate gives Q(from, to) in events per unit of time; the diagonal is ignored
   * @throws IllegalArgumentException naming the states of a negative, NaN or infinite rate
   */
  static <S> TransitionModel<S, Double> fromRates(
      StateSpace<S> states, ToDoubleBiFunction<S, S> rate) {
    TransitionRows.requirePairwise(states);
    return fromSparseRates(
        states,
        (from, to) -> states.forEach(state -> to.accept(state, rate.applyAsDouble(from, state))));
  }

  /**
   * Like {@link #fromRates}, from a function that calls {@code to.accept(state, rate)} for each way
   * out of a state. It is called twice for each state.
   */
  static <S> TransitionModel<S, Double> fromSparseRates(
      StateSpace<S> states, BiConsumer<S, ObjDoubleConsumer<S>> rates) {
    return Limits.build("a table of rates", () -> new RateModel<>(states, rates));
  }

  /** Starts a small table whose entries are given by name. */
  static <S, A> TransitionTable.Builder<S, A> builder(
      StateSpace<S> states, List<? extends A> actions) {
    return new TransitionTable.Builder<>(states, actions);
  }
}

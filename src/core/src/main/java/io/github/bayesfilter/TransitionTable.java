package io.github.bayesfilter;

import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.engine.Transitions;
import io.github.bayesfilter.internal.Limits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A frozen, checked transition model over listed actions. It is immutable, and any number of
 * filters and threads can share it. The factories are on {@link TransitionModel}.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class TransitionTable<S, A> implements TransitionModel<S, A> {
  private final StateSpace<S> states;
  private final Matrices<A> matrices;

  /** The bulk form, which also serves actions by index. */
  static final class Matrices<A> implements Transitions<A> {
    final StateSpace<A> actions;
    final Transition[] byIndex;

    Matrices(StateSpace<A> actions, Transition[] byIndex) {
      this.actions = actions;
      this.byIndex = byIndex;
    }

    @Override
    public Transition of(A action) {
      return byIndex[actions.indexOf(action)];
    }
  }

  TransitionTable(StateSpace<S> states, List<? extends A> actions, Function<A, Transition> matrix) {
    this.states = states;
    StateSpace<A> listed = StateSpace.listed(actions, "action");
    matrices =
        new Matrices<>(
            listed,
            Limits.build(
                "a transition table",
                () -> listed.asList().stream().map(matrix).toArray(Transition[]::new)));
  }

  /** Returns the states. */
  public StateSpace<S> states() {
    return states;
  }

  @Override
  public List<A> actions() {
    return matrices.actions.asList();
  }

  @Override
  public double probability(S from, A action, S to) {
    return matrices.of(action).probability(states.indexOf(from), states.indexOf(to));
  }

  @Override
  public Transitions<A> bind(StateSpace<S> space) {
    states.requireSame(space, "The transition model");
    return matrices;
  }

  @Override
  public String toString() {
    return "TransitionTable over states " + states + " and actions " + matrices.actions;
  }

  /**
   * Collects the entries of a small table by name. Entries that are not set are 0.
   *
   * @param <S> the type of states
   * @param <A> the type of actions
   */
  public static final class Builder<S, A> {
    private final StateSpace<S> states;
    private final StateSpace<A> actions;
    private final Map<List<Integer>, Double> entries = new HashMap<>();

    Builder(StateSpace<S> states, List<? extends A> actions) {
      this.states = states;
      this.actions = StateSpace.listed(actions, "action");
    }

    /**
     * Sets p(to | from, action).
     *
     * @throws IllegalArgumentException if a name is unknown or the entry is already set
     */
    public Builder<S, A> set(S from, A action, S to, double probability) {
      if (entries.putIfAbsent(key(from, action, to), probability) != null) {
        throw new IllegalArgumentException(
            TransitionRows.name(from, action) + ": the entry for " + to + " is set twice");
      }
      return this;
    }

    /** Makes an action leave every state as it is. */
    public Builder<S, A> stay(A action) {
      states.forEach(state -> set(state, action, state, 1));
      return this;
    }

    /**
     * Returns the table.
     *
     * @throws IllegalArgumentException naming the action and state of a bad or missing row
     */
    public TransitionTable<S, A> build() {
      return TransitionModel.tabulate(
          states,
          actions.asList(),
          (from, action, to) -> entries.getOrDefault(key(from, action, to), 0.0));
    }

    private List<Integer> key(S from, A action, S to) {
      return List.of(states.indexOf(from), actions.indexOf(action), states.indexOf(to));
    }
  }
}

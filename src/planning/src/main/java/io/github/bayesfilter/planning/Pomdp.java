package io.github.bayesfilter.planning;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.HiddenModel;
import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.TransitionTable;
import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.engine.Transitions;
import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.engine.Workspace;
import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.internal.Limits;
import io.github.bayesfilter.planning.bounds.Problem;
import io.github.bayesfilter.planning.bounds.Sights;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.ToDoubleBiFunction;
import java.util.random.RandomGenerator;

/**
 * A partially observable Markov decision process in tables: a {@link HiddenModel}, a reward R(s, a)
 * and a discount. The aim is the expected sum of {@code discount^t R}. It is immutable; each {@code
 * with} method returns a changed copy.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 * @param <Z> the type of observations
 */
public final class Pomdp<S, A, Z> {
  private final HiddenModel<S, A, Z> model;
  private final StateSpace<A> actions;
  private final List<Z> observations;
  private final Payoffs payoffs;
  private final double discount;
  private final int horizon;

  /** By action and state, or empty if there are none. */
  private record Payoffs(double[][] table, boolean costs) {}

  /**
   * A reward that depends on the state arrived in.
   *
   * @param <S> the type of states
   * @param <A> the type of actions
   */
  @FunctionalInterface
  public interface MoveReward<S, A> {
    /** Returns the reward of one move. */
    double reward(S from, A action, S to);
  }

  private Pomdp(
      HiddenModel<S, A, Z> model,
      List<Z> observations,
      Payoffs payoffs,
      double discount,
      int horizon) {
    this.model = model;
    actions = StateSpace.of(model.motion().actions());
    this.observations = observations;
    this.payoffs = payoffs;
    this.discount = discount;
    this.horizon = horizon;
  }

  /**
   * Starts from a model, as yet with no rewards and no discount.
   *
   * @param observations all that its sensors can give
   * @throws IllegalArgumentException unless the motion is a table with actions
   */
  public static <S, A, Z> Pomdp<S, A, Z> of(
      HiddenModel<S, A, Z> model, List<? extends Z> observations) {
    if (!(model.motion() instanceof TransitionTable)) {
      throw new IllegalArgumentException(
          "A POMDP needs a table of transitions with actions; use TransitionModel.tabulate");
    }
    return new Pomdp<>(
        model,
        StateSpace.<Z>of(observations).asList(),
        new Payoffs(new double[0][], false),
        Double.NaN,
        Integer.MAX_VALUE);
  }

  /** Starts a fully observed process (MDP), whose observation after each action is the state. */
  public static <S, A> Pomdp<S, A, S> fullyObserved(Belief<S> start, TransitionTable<S, A> motion) {
    MeasurementModel<S, S> perfect =
        new MeasurementModel<>() {
          @Override
          public double likelihood(S state, S observation) {
            return state.equals(observation) ? 1 : 0;
          }

          @Override
          public S sample(S state, RandomGenerator random) {
            return state;
          }
        };
    return of(HiddenModel.of(start, motion, perfect), start.states().asList());
  }

  /**
   * Sets the reward of taking an action in a state.
   *
   * @throws IllegalArgumentException naming the state and action of one beyond 1e100 in size or NaN
   */
  public Pomdp<S, A, Z> withRewards(ToDoubleBiFunction<S, A> reward) {
    return with(reward, false);
  }

  /** Sets the reward to the mean of one that depends on the state arrived in. */
  public Pomdp<S, A, Z> withMoveRewards(MoveReward<S, A> reward) {
    Transitions<A> moves = model.motion().bind(states());
    Workspace row = new Workspace(states().size());
    return withRewards((from, action) -> {
      double mean = 0;
      for (int k =
              moves.of(action).successors(states().indexOf(from), row.states(), row.probabilities())
                  - 1;
          k >= 0;
          k--) {
        mean += row.probabilities()[k] * reward.reward(from, action, states().get(row.states()[k]));
      }
      return mean;
    });
  }

  /** Like {@link #withRewards}, for costs, which are minimised. Values are then costs too. */
  public Pomdp<S, A, Z> withCosts(ToDoubleBiFunction<S, A> cost) {
    return with(cost, true);
  }

  private Pomdp<S, A, Z> with(ToDoubleBiFunction<S, A> payoff, boolean costs) {
    double[][] table =
        Limits.build("the rewards", () -> new double[actions.size()][states().size()]);
    for (int a = 0; a < table.length; a++) {
      for (int s = 0; s < table[a].length; s++) {
        table[a][s] = payoff.applyAsDouble(states().get(s), actions.get(a));
        if (!(Math.abs(table[a][s]) <= 1e100)) {
          throw new IllegalArgumentException(
              "The reward of action %s in state %s is %s; expected -1e100 to 1e100"
                  .formatted(actions.get(a), states().get(s), table[a][s]));
        }
      }
    }
    return new Pomdp<>(model, observations, new Payoffs(table, costs), discount, horizon);
  }

  /**
   * Sets the discount. One of 1 needs a {@linkplain #withHorizon horizon}.
   *
   * @throws IllegalArgumentException if it is not from 0 to 1
   */
  public Pomdp<S, A, Z> withDiscount(double factor) {
    return new Pomdp<>(model, observations, payoffs, checkedDiscount(factor), horizon);
  }

  static double checkedDiscount(double factor) {
    if (!(factor >= 0 && factor <= 1)) {
      throw new IllegalArgumentException("The discount is " + factor + "; expected 0 to 1");
    }
    return factor;
  }

  /**
   * Counts only the rewards of this many actions.
   *
   * @throws IllegalArgumentException if it is not from 1 to 100,000
   */
  public Pomdp<S, A, Z> withHorizon(int steps) {
    Checks.requirePositive(steps, "The horizon");
    Limits.requireAtMost(steps, 100_000, "steps in a horizon");
    return new Pomdp<>(model, observations, payoffs, discount, steps);
  }

  /** Returns the prior, the motion and the sensors, which serve for filtering. */
  public HiddenModel<S, A, Z> model() {
    return model;
  }

  /** Returns the states. */
  public StateSpace<S> states() {
    return model.states();
  }

  /** Returns the actions. */
  public List<A> actions() {
    return actions.asList();
  }

  /** Returns the observations. */
  public List<Z> observations() {
    return observations;
  }

  /** Returns whether rewards or costs are set. */
  public boolean hasRewards() {
    return payoffs.table.length > 0;
  }

  /** Returns the expected reward or cost of an action in a state; 0 if none are set. */
  public double reward(S state, A action) {
    return hasRewards() ? payoffs.table[actions.indexOf(action)][states().indexOf(state)] : 0;
  }

  /** Returns whether the rewards are costs. */
  public boolean minimises() {
    return payoffs.costs;
  }

  /** Returns the discount, if it is set. */
  public OptionalDouble discount() {
    return Double.isNaN(discount) ? OptionalDouble.empty() : OptionalDouble.of(discount);
  }

  /** Returns the horizon, if it is set. */
  public OptionalInt horizon() {
    return horizon == Integer.MAX_VALUE ? OptionalInt.empty() : OptionalInt.of(horizon);
  }

  /**
   * Returns this process as a simulation, for use by one thread. Its rewards are the expected ones.
   *
   * @throws IllegalArgumentException if there are no rewards, no discount, or a discount of 1 and
   *     no horizon
   */
  public Simulation<S, A, Z> simulation() {
    return new TableSimulation<>(this, checkedForPlanning());
  }

  /** The same over indices, with rewards to maximise. */
  Problem problem() {
    double factor = checkedForPlanning();
    Transitions<A> moves = model.motion().bind(states());
    double[][] rewards =
        Arrays.stream(payoffs.table)
            .map(row -> Arrays.stream(row).map(r -> sign() * r).toArray())
            .toArray(double[][]::new);
    Weights scratch = new Weights(states().size());
    return new Problem(
        actions().stream().map(moves::of).toArray(Transition[]::new),
        rewards,
        factor,
        horizon().orElse(0),
        action ->
            new Sights(
                states(),
                actions.get(action),
                observations.size(),
                z ->
                    model
                        .sensor(actions.get(action))
                        .likelihoods(states(), observations.get(z), scratch)));
  }

  double sign() {
    return payoffs.costs ? -1 : 1;
  }

  private double checkedForPlanning() {
    if (!hasRewards()) {
      throw new IllegalArgumentException(
          "The model has no rewards, so it serves only for filtering");
    }
    if (horizon().isEmpty() && !(discount < 1)) {
      throw new IllegalArgumentException(
          (discount == 1 ? "The discount is 1" : "The model has no discount")
              + "; planning needs a discount below 1, or a horizon");
    }
    return discount().orElse(1);
  }

  @Override
  public String toString() {
    return "POMDP with %d states, %d actions and %d observations"
        .formatted(states().size(), actions.size(), observations.size());
  }
}

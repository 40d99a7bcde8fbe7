package io.github.bayesfilter;

import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.internal.Checks;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * How a sensor sees the hidden state: p(observation | state), a probability or a density. It must
 * be finite and not negative, and 0 rules the state out for good; so give a density that can
 * underflow, such as a Gaussian, by its logarithm through {@link #fromLog}.
 *
 * <p>A bare lambda is called afresh for every state at each step, so it may depend on time and its
 * observation may be a reused array. {@link #tabulate} freezes it into a table, which is faster.
 *
 * @param <S> the type of states
 * @param <Z> the type of observations
 */
@FunctionalInterface
public interface MeasurementModel<S, Z> {
  /** Returns p(observation | state). */
  double likelihood(S state, Z observation);

  /** Returns ln p(observation | state). */
  default double logLikelihood(S state, Z observation) {
    return Math.log(likelihood(state, observation));
  }

  /** Returns whether {@link #logLikelihood} has digits that {@link #likelihood} rounds away. */
  default boolean isLogarithmic() {
    return false;
  }

  /**
   * Returns the likelihood of an observation in every state. Filters call this; a representation of
   * a model overrides it.
   *
   * @param scratch may be overwritten and returned
   * @throws io.github.bayesfilter.engine.BadWeightException if a likelihood is invalid
   */
  default Weights likelihoods(StateSpace<S> states, Z observation, Weights scratch) {
    boolean logs = isLogarithmic();
    double[] buffer = scratch.buffer();
    for (int i = 0; i < states.size(); i++) {
      S state = states.get(i);
      buffer[i] = logs ? logLikelihood(state, observation) : likelihood(state, observation);
    }
    return logs ? scratch.setLogs(buffer) : scratch.set(buffer);
  }

  /**
   * Draws an observation of a state. Tables of probabilities and the learnable sensors can.
   *
   * @throws UnsupportedOperationException if this sensor only knows its likelihoods
   */
  default Z sample(S state, RandomGenerator random) {
    throw new UnsupportedOperationException(
        "This sensor cannot draw observations; tabulate it, or override MeasurementModel.sample");
  }

  /**
   * Checks, before any step, that this model can work on a state space.
   *
   * @throws IllegalArgumentException if the model is over other states
   */
  default void requireStates(StateSpace<S> states) {}

  /**
   * Returns this sensor as reading one part of a larger observation. Where that part is null, the
   * sensor saw nothing.
   */
  default <R> MeasurementModel<S, R> reading(Function<? super R, ? extends @Nullable Z> part) {
    return new Sensors.Part<>(this, part);
  }

  /**
   * Returns this sensor and another as one, for sensors that are independent given the state: their
   * likelihoods multiply.
   */
  default MeasurementModel<S, Z> and(MeasurementModel<S, Z> other) {
    return new Sensors.Both<>(this, other);
  }

  /** Returns a sensor given by ln p(observation | state); negative infinity rules a state out. */
  static <S, Z> MeasurementModel<S, Z> fromLog(ToDoubleBiFunction<S, Z> logLikelihood) {
    return new Sensors.Logarithmic<>(logLikelihood);
  }

  /**
   * Freezes a model into a table over all possible observations. In each state their probabilities
   * must sum to 1 within 1e-5; they are then renormalised.
   *
   * @throws IllegalArgumentException naming the state of a bad row
   */
  static <S, Z> MeasurementTable<S, Z> tabulate(
      StateSpace<S> states, List<? extends Z> observations, MeasurementModel<S, Z> model) {
    return new MeasurementTable<>(states, observations, model, true);
  }

  /**
   * Like {@link #tabulate}, for likelihoods that need not sum to 1, such as densities or only some
   * of the observations. They are kept as they are.
   *
   * @throws IllegalArgumentException naming the state and observation of a bad entry
   */
  static <S, Z> MeasurementTable<S, Z> fromWeights(
      StateSpace<S> states, List<? extends Z> observations, MeasurementModel<S, Z> weights) {
    return new MeasurementTable<>(states, observations, weights, false);
  }

  /**
   * Copies a table from {@code rows[state][observation]}.
   *
   * @throws IllegalArgumentException naming the state of a bad row or a wrong size
   */
  static <S, Z> MeasurementTable<S, Z> of(
      StateSpace<S> states, List<? extends Z> observations, double[][] rows) {
    StateSpace<Z> columns = StateSpace.listed(observations, "observation");
    Checks.requireLength(rows.length, states.size(), "Measurement matrix", "state");
    for (int i = 0; i < rows.length; i++) {
      String what = MeasurementTable.rowName(states.get(i));
      Checks.requireLength(rows[i].length, columns.size(), what, "observation");
    }
    return tabulate(
        states, observations, (state, z) -> rows[states.indexOf(state)][columns.indexOf(z)]);
  }

  /** Starts a small table whose entries are given by name. */
  static <S, Z> MeasurementTable.Builder<S, Z> builder(
      StateSpace<S> states, List<? extends Z> observations) {
    return new MeasurementTable.Builder<>(states, observations);
  }
}

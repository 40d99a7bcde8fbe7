package io.github.bayesfilter;

import io.github.bayesfilter.engine.Weights;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/** The sensors that {@link MeasurementModel} makes out of functions and other sensors. */
final class Sensors {
  private Sensors() {}

  record Logarithmic<S, Z>(ToDoubleBiFunction<S, Z> log) implements MeasurementModel<S, Z> {
    @Override
    public double likelihood(S state, Z observation) {
      return Math.exp(logLikelihood(state, observation));
    }

    @Override
    public double logLikelihood(S state, Z observation) {
      return log.applyAsDouble(state, observation);
    }

    @Override
    public boolean isLogarithmic() {
      return true;
    }
  }

  record Part<S, Z, R>(
      MeasurementModel<S, Z> sensor, Function<? super R, ? extends @Nullable Z> part)
      implements MeasurementModel<S, R> {
    @Override
    public double likelihood(S state, R whole) {
      Z observation = part.apply(whole);
      return observation == null ? 1 : sensor.likelihood(state, observation);
    }

    @Override
    public double logLikelihood(S state, R whole) {
      Z observation = part.apply(whole);
      return observation == null ? 0 : sensor.logLikelihood(state, observation);
    }

    @Override
    public boolean isLogarithmic() {
      return sensor.isLogarithmic();
    }

    @Override
    public Weights likelihoods(StateSpace<S> states, R whole, Weights scratch) {
      Z observation = part.apply(whole);
      if (observation != null) {
        return sensor.likelihoods(states, observation, scratch);
      }
      Arrays.fill(scratch.buffer(), 0, scratch.size(), 1);
      return scratch.set(scratch.buffer());
    }

    @Override
    public void requireStates(StateSpace<S> states) {
      sensor.requireStates(states);
    }
  }

  record Both<S, Z>(MeasurementModel<S, Z> first, MeasurementModel<S, Z> second)
      implements MeasurementModel<S, Z> {
    @Override
    public double likelihood(S state, Z observation) {
      return Math.exp(logLikelihood(state, observation));
    }

    @Override
    public double logLikelihood(S state, Z observation) {
      return first.logLikelihood(state, observation) + second.logLikelihood(state, observation);
    }

    @Override
    public boolean isLogarithmic() {
      return true;
    }

    @Override
    public Weights likelihoods(StateSpace<S> states, Z observation, Weights scratch) {
      Weights a = first.likelihoods(states, observation, scratch);
      return scratch.setProduct(a, second.likelihoods(states, observation, scratch.spare()));
    }

    @Override
    public void requireStates(StateSpace<S> states) {
      first.requireStates(states);
      second.requireStates(states);
    }
  }
}

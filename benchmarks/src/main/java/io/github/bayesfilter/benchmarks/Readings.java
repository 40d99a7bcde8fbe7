package io.github.bayesfilter.benchmarks;

import io.github.bayesfilter.BayesFilter;
import io.github.bayesfilter.Belief;
import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.TransitionModel;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;

/**
 * A sequence of symbols for a large model, with the likelihoods of each symbol over the states.
 *
 * @param likelihoods indexed by symbol and then by state
 */
public record Readings(double[][] likelihoods, int[] symbols) {
  static Readings random(int states, int steps, RandomGenerator random) {
    double[][] likelihoods = new double[2][];
    Arrays.setAll(likelihoods, symbol -> random.doubles(states, 0.05, 1).toArray());
    return new Readings(likelihoods, random.ints(steps, 0, likelihoods.length).toArray());
  }

  Map<String, double[]> with(Map<String, double[]> model) {
    Map<String, double[]> arrays = new HashMap<>(model);
    arrays.put("likelihoods", Inputs.flatten(likelihoods));
    arrays.put("symbols", Inputs.doubles(symbols));
    return arrays;
  }

  /** Returns a run of the filter over the symbols, always under action 0. */
  <S> DoubleSupplier filter(Belief<S> prior, TransitionModel<S, Integer> motion) {
    return filter(prior, motion, step -> 0);
  }

  <S, A> DoubleSupplier filter(
      Belief<S> prior, TransitionModel<S, A> motion, IntFunction<A> actions) {
    StateSpace<S> states = prior.states();
    var sensor =
        MeasurementModel.fromWeights(
            states, List.of(0, 1), (state, z) -> likelihoods[z][states.indexOf(state)]);
    var filter = BayesFilter.of(prior, motion, sensor);
    return () -> {
      filter.reset();
      for (int step = 0; step < symbols.length; step++) {
        filter.update(actions.apply(step), symbols[step]);
      }
      return filter.logLikelihood();
    };
  }
}

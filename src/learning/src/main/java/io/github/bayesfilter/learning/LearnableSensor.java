package io.github.bayesfilter.learning;

import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.StateSpace;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/**
 * An immutable sensor whose parameters can be fitted to weighted observations. To add a family,
 * give its {@link #logLikelihood}, its {@link #tally} and its number of {@link #parameters}.
 *
 * @param <S> the type of states
 * @param <Z> the type of observations
 * @param <M> the implementing class, so that a fit comes back as that
 */
public interface LearnableSensor<S, Z, M extends LearnableSensor<S, Z, M>>
    extends MeasurementModel<S, Z> {
  /**
   * The sufficient statistics of weighted observations. It belongs to one thread.
   *
   * @param <Z> the type of observations
   * @param <M> the type of the fitted sensor
   */
  interface Tally<Z, M> {
    /** Adds an observation, with a weight for each state by index. Neither is kept. */
    void add(Z observation, double[] weights);

    /** Returns the arrays that hold all the sums. The learner merges tallies by adding to them. */
    List<double[]> sums();

    /**
     * Returns the sensor that maximises the weighted log-likelihood plus {@link #logPrior}, or at
     * least does not lower it. A state with no weight keeps its parameters.
     */
    M fit(double pseudocount);
  }

  /** Returns the states. */
  StateSpace<S> states();

  @Override
  double logLikelihood(S state, Z observation);

  /** Returns a tally of nothing. */
  Tally<Z, M> tally();

  /** Returns the number of free parameters. */
  long parameters();

  /** Returns what pseudocounts add to the objective: each one times the log of its probability. */
  default double logPrior(double pseudocount) {
    return 0;
  }

  /**
   * Returns the sensor to start from, with its parameters within the bounds that suit the data.
   *
   * @param data hands every observation to a consumer, in order
   */
  default M boundedFor(Consumer<Consumer<Z>> data) {
    return tally().fit(0);
  }

  /** Returns a random start, in which each state leans to a short run of the sample. */
  default M scatteredOver(List<Z> sample, RandomGenerator random) {
    Tally<Z, M> tally = tally();
    double[] weights = new double[states().size()];
    Arrays.fill(weights, 0.2 / sample.size());
    sample.forEach(observation -> tally.add(observation, weights));
    Arrays.fill(weights, 0);
    for (int state = 0; state < weights.length && !sample.isEmpty(); state++) {
      int first = random.nextInt(sample.size());
      int length = 1 + random.nextInt(4);
      weights[state] = 1.0 / length;
      for (int k = 0; k < length; k++) {
        tally.add(sample.get((first + k) % sample.size()), weights);
      }
      weights[state] = 0;
    }
    return tally.fit(1e-3);
  }

  @Override
  default double likelihood(S state, Z observation) {
    return Math.exp(logLikelihood(state, observation));
  }

  @Override
  default boolean isLogarithmic() {
    return true;
  }

  @Override
  default void requireStates(StateSpace<S> space) {
    states().requireSame(space, "The measurement model");
  }
}

package io.github.bayesfilter.particle;

import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.internal.Covariance;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/**
 * A particle filter whose states are vectors of doubles, kept in one array. A step allocates
 * nothing: the models, and the functions given to queries, get one reused array.
 *
 * @param <A> the type of actions
 * @param <Z> the type of observations
 */
public final class VectorParticleFilter<A, Z> extends ParticleFilter<double[], A, Z> {
  /**
   * How a vector moves.
   *
   * @param <A> the type of actions
   */
  @FunctionalInterface
  public interface Motion<A> {
    /** Overwrites a state with a draw of the next one, whose coordinates must be finite. */
    void move(double[] state, A action, RandomGenerator random);
  }

  private VectorParticleFilter(
      int count,
      double[] first,
      Function<RandomGenerator, double[]> prior,
      Motion<A> motion,
      MeasurementModel<double[], Z> sensor,
      RandomGenerator random) {
    super(
        count,
        first,
        prior,
        new Population.OfVectors<>(count, first.length, motion),
        true,
        sensor,
        random);
  }

  /**
   * Returns a filter of {@code count} particles drawn from a prior, whose arrays are copied.
   *
   * @throws IllegalArgumentException if the count is not from 1 to 2^28 or outgrows the heap, or
   *     the draws differ in length or are not finite
   */
  public static <A, Z> VectorParticleFilter<A, Z> ofVectors(
      int count,
      Function<RandomGenerator, double[]> prior,
      Motion<A> motion,
      MeasurementModel<double[], Z> sensor,
      RandomGenerator random) {
    requireCount(count);
    return new VectorParticleFilter<>(count, prior.apply(random), prior, motion, sensor, random);
  }

  /**
   * Returns the weighted mean of each coordinate. For an angle, take {@code atan2} of the {@link
   * #expectation} of its sine and cosine instead.
   */
  public double[] mean() {
    double[] mean = new double[population.get(0, false).length];
    for (int i = 0; i < size(); i++) {
      double[] state = population.get(i, false);
      double weight = weight(i);
      for (int k = 0; k < mean.length; k++) {
        mean[k] += weight * state[k];
      }
    }
    return mean;
  }

  /** Returns the weighted covariance of the coordinates. */
  public double[][] covariance() {
    double[] mean = mean();
    Covariance covariance = new Covariance(mean.length);
    for (int i = 0; i < size(); i++) {
      double[] deviation = population.get(i, false);
      for (int k = 0; k < mean.length; k++) {
        deviation[k] -= mean[k];
      }
      covariance.add(deviation, weight(i));
    }
    return covariance.matrix();
  }
}

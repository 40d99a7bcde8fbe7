package io.github.bayesfilter;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The Bayes filter of a hidden Markov model, which has no actions. The prior describes the state at
 * the first observation, so the first {@link #update(Object)} only corrects.
 *
 * @param <S> the type of states
 * @param <Z> the type of observations
 */
public final class HmmFilter<S, Z> extends BayesFilter<S, NoAction, Z> {
  private HmmFilter(Belief<S> prior, MarkovChain<S> chain, MeasurementModel<S, Z> sensor) {
    super(prior, chain, sensor);
  }

  private HmmFilter(HmmFilter<S, Z> source) {
    super(source);
  }

  /**
   * Returns a filter that starts from the distribution of the first state.
   *
   * @throws IllegalArgumentException if a model is over other states than the prior
   */
  public static <S, Z> HmmFilter<S, Z> of(
      Belief<S> prior, MarkovChain<S> chain, MeasurementModel<S, Z> sensor) {
    return new HmmFilter<>(prior, chain, sensor);
  }

  /** Moves the belief one step on, even if that belief is still the prior. */
  public void predict() {
    predict(NoAction.NONE);
  }

  /**
   * Takes the next observation of the sequence, or null for a missing one.
   *
   * @throws ImpossibleObservationException if it has probability zero
   * @throws IllegalArgumentException if it is unknown or a model invalid
   */
  public void update(@Nullable Z observation) {
    update(NoAction.NONE, observation);
  }

  /** Like {@link #update(Object)}, but returns false for an impossible observation. */
  public boolean tryUpdate(@Nullable Z observation) {
    return tryUpdate(NoAction.NONE, observation);
  }

  /**
   * Returns the belief after this many missing observations. The filter stays.
   *
   * @throws IllegalArgumentException if the number of steps is negative
   */
  public Belief<S> forecast(int stepsAhead) {
    return forecast(NoAction.NONE, stepsAhead);
  }

  /** Returns ln p(observations | all so far), or negative infinity. The filter stays. */
  public double score(List<? extends @Nullable Z> observations) {
    return score(Collections.nCopies(observations.size(), NoAction.NONE), observations);
  }

  @Override
  public HmmFilter<S, Z> copy() {
    return new HmmFilter<>(this);
  }
}

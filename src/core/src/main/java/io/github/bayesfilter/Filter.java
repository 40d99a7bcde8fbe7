package io.github.bayesfilter;

import org.jspecify.annotations.Nullable;

/**
 * The recursion that all filters share, whatever form their belief takes. The prior describes x0;
 * action u1 leads to x1, where z1 is observed.
 *
 * <pre>
 * predict:  b'(x) = sum over y of p(x | u, y) b(y)
 * correct:  b(x)  = p(z | x) b'(x) / evidence
 * </pre>
 *
 * <p>A call that fails changes nothing, also when the user's model throws. A null observation is a
 * missing one. A filter belongs to one thread.
 *
 * @param <A> the type of actions
 * @param <Z> the type of observations
 */
public interface Filter<A, Z> {
  /**
   * Begins a step by moving the belief under an action.
   *
   * @throws IllegalArgumentException if the action is unknown or the model invalid
   */
  void predict(A action);

  /**
   * Weighs the belief by an observation.
   *
   * @throws ImpossibleObservationException if it has probability zero
   * @throws IllegalArgumentException if the observation is unknown or the model invalid
   */
  void correct(@Nullable Z observation);

  /**
   * Predicts and then corrects, both or neither. In a model without actions the prior is already at
   * the first observation, so the first update only corrects.
   *
   * @throws ImpossibleObservationException if the observation has probability zero
   * @throws IllegalArgumentException if an argument is unknown or a model invalid
   */
  void update(A action, @Nullable Z observation);

  /** Like {@link #correct}, but returns false for an impossible observation. */
  boolean tryCorrect(@Nullable Z observation);

  /** Like {@link #update}, but returns false for an impossible observation. */
  boolean tryUpdate(A action, @Nullable Z observation);

  /** Returns the number of steps begun, by a prediction or an update. */
  long steps();

  /** Returns ln p(the observations of this step | all before them); 0 if it has none. */
  double logEvidence();

  /** Returns the evidence of this step, 1/eta. It may round to 0, unlike its logarithm. */
  default double evidence() {
    return Math.exp(logEvidence());
  }

  /** Returns ln p(all observations so far | all actions so far). */
  double logLikelihood();
}

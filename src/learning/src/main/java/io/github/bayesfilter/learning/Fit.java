package io.github.bayesfilter.learning;

import io.github.bayesfilter.HiddenModel;
import java.util.List;
import java.util.Locale;

/**
 * A learned model, with the report of how it was reached.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 * @param <Z> the type of observations
 * @param <M> the type of the sensor
 * @param model the learned model
 * @param sensor its sensor
 * @param ending why learning stopped
 * @param trace the start, and then each iteration, of the best run
 * @param parameters the number of free parameters, k
 * @param observations the number of steps with an observation, n
 */
public record Fit<S, A, Z, M>(
    HiddenModel<S, A, Z> model,
    M sensor,
    Ending ending,
    List<Iteration> trace,
    long parameters,
    long observations) {
  /** Why learning stopped. */
  public enum Ending {
    /** The objective rose by no more than the tolerance. */
    CONVERGED,
    /** An iteration was dropped, as it lowered the objective; collinear readings can cause that. */
    STALLED,
    /** The iterations ran out first. */
    ITERATION_LIMIT,
    /** The caller asked. */
    CANCELLED
  }

  /**
   * The quality of the model after some iterations.
   *
   * @param run 0 for the given start, and from 1 for restarts
   * @param number how many iterations are done
   * @param logLikelihood ln p(observations), or with labels ln p(states, observations)
   * @param objective that plus the pseudocounts' log prior; it never falls
   */
  public record Iteration(int run, int number, double logLikelihood, double objective) {}

  /** Returns the log-likelihood of the learned model, ln L. */
  public double logLikelihood() {
    return last().logLikelihood();
  }

  /** Returns the number of iterations. */
  public int iterations() {
    return last().number();
  }

  /** Returns Akaike's criterion, {@code 2 k - 2 ln L}. Lower is better. */
  public double aic() {
    return 2.0 * parameters - 2 * logLikelihood();
  }

  /** Returns the Bayesian information criterion, {@code k ln n - 2 ln L}. Lower is better. */
  public double bic() {
    return parameters * Math.log((double) Math.max(1, observations)) - 2 * logLikelihood();
  }

  Iteration last() {
    return trace.getLast();
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%s after %d iterations: log-likelihood %.5f, AIC %.2f, BIC %.2f",
        ending,
        iterations(),
        logLikelihood(),
        aic(),
        bic());
  }
}

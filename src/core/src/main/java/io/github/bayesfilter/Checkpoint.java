package io.github.bayesfilter;

import io.github.bayesfilter.engine.LogProduct;
import org.jspecify.annotations.Nullable;

/**
 * All that a filter knows at one moment, apart from its models. It is immutable. A filter that
 * {@linkplain BayesFilter#resume(Checkpoint) resumes} from it under the same models carries on to
 * the bit as the original would.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Checkpoint<S, A> {
  final LogProduct totals;
  final @Nullable A lastAction;

  /** The prediction and the evidence of the step in progress. */
  final Belief<S> predicted;

  final double logEvidence;
  private final Belief<S> belief;
  private final long steps;

  Checkpoint(BayesFilter<S, A, ?> filter, @Nullable A lastAction) {
    belief = filter.belief();
    predicted = filter.predicted();
    logEvidence = filter.logEvidence();
    steps = filter.steps();
    totals = new LogProduct().copyFrom(filter.forward.logLikelihood());
    this.lastAction = lastAction;
  }

  /** Returns the belief. */
  public Belief<S> belief() {
    return belief;
  }

  /** Returns the number of steps begun. */
  public long steps() {
    return steps;
  }

  /** Returns the natural logarithm of the likelihood of all observations so far. */
  public double logLikelihood() {
    return totals.log();
  }

  @Override
  public String toString() {
    return "Checkpoint at step " + steps + ": " + belief;
  }
}

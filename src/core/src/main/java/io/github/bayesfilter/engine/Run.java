package io.github.bayesfilter.engine;

import io.github.bayesfilter.internal.kernel.Kernel;
import org.jspecify.annotations.Nullable;

/**
 * Plain steps in place through a stretch, for as long as bounds prove them exact. Going forward it
 * gives the bits that single steps would. It lives within one method and makes no call that C2
 * cannot inline, so that look-ups leave the loop; the vector is undefined until {@link #finish}.
 */
final class Run {
  /** The sum of the vector after the last step. */
  double total;

  private final Stretch stretch;
  private final Transition.Stepper stepper;
  private final Weights vector;
  private final double[] values;
  private final double[] moved;
  private final @Nullable LogProduct logLikelihood;
  private final double least;
  private final double leastPositive;
  private double floor;

  // The last step's evidence. It waits, so that one which needs a logarithm can end the run.
  private double ratio = 1;
  private double logFactor;

  /**
   * Starts a run forward, which adds to a log-likelihood, or without one backward.
   *
   * @param moved gets the vector as it is in each step before the likelihoods weigh it
   */
  Run(
      Stretch stretch,
      Weights vector,
      double[] moved,
      @Nullable LogProduct logLikelihood,
      Workspace workspace) {
    Transition move = stretch.move;
    this.stretch = stretch;
    this.vector = vector;
    this.moved = moved;
    this.logLikelihood = logLikelihood;
    stepper = move.stepper(logLikelihood != null, workspace);
    values = vector.values;
    least = logLikelihood != null || move.positive ? move.least : 0;
    leastPositive = move.leastPositive;
    total = vector.total;
    floor = vector.floor;
  }

  /** Moves the vector and weighs it by a step's likelihoods, or returns false and does neither. */
  boolean take(int step) {
    Weights likelihood = stretch.column(step);
    if (likelihood == null) {
      return false;
    }
    double before = total;
    double bound = (least > 0 ? before * least : floor * leastPositive) * likelihood.floor;
    if (bound < Weights.SAFE
        || (logLikelihood != null && !(stretch.move.allows(likelihood) && record(logLikelihood)))) {
      return false;
    }
    total = stepper.step(values, likelihood.values, moved);
    floor = bound;
    if (stretch.pick(step) == Stretch.MISSING) {
      total = Kernel.ACTIVE.sum(values);
      ratio = 1;
    } else {
      ratio = total / before;
    }
    logFactor = likelihood.logFactor();
    return true;
  }

  private boolean record(LogProduct product) {
    if (!product.tryMultiply(ratio)) {
      return false;
    }
    if (logFactor != 0) {
      product.addLog(logFactor);
    }
    return true;
  }

  void finish() {
    vector.total = total;
    vector.floor = floor;
    vector.positive = false;
    if (logLikelihood != null) {
      logLikelihood.multiply(ratio);
      logLikelihood.addLog(logFactor);
    }
  }
}

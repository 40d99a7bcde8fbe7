package io.github.bayesfilter.engine;

import io.github.bayesfilter.internal.kernel.Kernel;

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
  private final boolean forward;
  private final LogProduct logLikelihood;
  private double floor;

  // The last step's evidence. It waits, so that one which needs a logarithm can end the run.
  private double ratio = 1;
  private double logFactor;

  /**
   * Starts a run in either direction.
   *
   * @param moved gets the vector as it is in each step before the likelihoods weigh it
   * @param logLikelihood gets the evidence of a run forward
   */
  Run(
      Stretch stretch,
      boolean forward,
      Weights vector,
      double[] moved,
      LogProduct logLikelihood,
      Workspace workspace) {
    this.forward = forward;
    this.stretch = stretch;
    this.vector = vector;
    this.moved = moved;
    this.logLikelihood = logLikelihood;
    stepper = stretch.move.stepper(forward, workspace);
    values = vector.values;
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
    double bound = stretch.move.floorAfter(forward, before, floor) * likelihood.floor;
    if (bound < Weights.SAFE) {
      return false;
    }
    if (forward) {
      if (!stretch.move.allows(likelihood) || !logLikelihood.tryMultiply(ratio)) {
        return false;
      }
      if (logFactor != 0) {
        logLikelihood.addLog(logFactor);
      }
    }
    total = stepper.step(values, likelihood.values, moved);
    floor = bound;
    if (stretch.pick(step) == Stretch.MISSING) {
      // A prediction sums in this order, and has no evidence.
      total = Kernel.ACTIVE.sum(values);
      ratio = 1;
    } else {
      ratio = total / before;
    }
    logFactor = likelihood.logFactor();
    return true;
  }

  void finish() {
    vector.total = total;
    vector.floor = floor;
    vector.positive = false;
    if (forward) {
      logLikelihood.multiply(ratio);
      logLikelihood.addLog(logFactor);
    }
  }
}

package io.github.bayesfilter.engine;

/**
 * Plain steps in place through a stretch, for as long as bounds prove them exact. It lives within
 * one method, so that C2 keeps it in registers; the vector is undefined until {@link #finish}.
 */
final class Run {
  /** The sum of the vector after the last step. */
  double total;

  /** The sum of the likelihoods' log factors. */
  double log;

  private final Stretch stretch;
  private final Transition.Stepper stepper;
  private final Weights vector;
  private final double[] values;
  private final double[] moved;
  private final double least;
  private final double leastPositive;
  private double floor;

  /** Each step leaves in {@code moved} the vector as it was before the likelihoods weighed it. */
  Run(Stretch stretch, boolean forward, Weights vector, double[] moved, Workspace workspace) {
    Transition move = stretch.move;
    this.stretch = stretch;
    this.vector = vector;
    this.moved = moved;
    stepper = move.stepper(forward, workspace);
    values = vector.values;
    least = forward || move.positive ? move.least : 0;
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
    double bound = (least > 0 ? total * least : floor * leastPositive) * likelihood.floor;
    if (bound < Weights.SAFE || total == 0) {
      return false;
    }
    total = stepper.step(values, likelihood.values, moved);
    floor = bound;
    log += likelihood.logFactor();
    return true;
  }

  void finish() {
    vector.total = total;
    vector.floor = floor;
    vector.positive = false;
  }
}

package io.github.bayesfilter.engine;

import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.internal.kernel.Kernel;
import org.jspecify.annotations.Nullable;

/**
 * The forward recursion over state indices: the belief, the prediction that it came from, and the
 * evidence. An operation that fails changes nothing. It belongs to one thread.
 *
 * <p>The belief is never divided by its sum. It shrinks from step to step, and is scaled back by a
 * power of two when its lower bound nears underflow.
 */
public final class Forward {
  private final Workspace workspace;
  private final LogProduct logLikelihood = new LogProduct();
  private Weights belief;
  private Weights predicted;
  private Weights next;
  private @Nullable Weights fourth;

  /** Until a correction, the prediction is the belief itself and {@link #predicted} is unused. */
  private boolean corrected;

  /** Whether the prediction, if it is wide, has yet to be settled. */
  private boolean raw;

  // The evidence of the step is `evidence * e^logScale`, which spares a logarithm.
  private double evidence = 1;
  private double logScale;

  /** Starts from a copy of a belief, which must not be all zero. */
  public Forward(Weights prior, Workspace workspace) {
    this.workspace = workspace;
    belief = new Weights(prior.size);
    predicted = new Weights(prior.size);
    next = new Weights(prior.size);
    restart(prior, new LogProduct());
  }

  /** Returns the workspace that products run in. */
  public Workspace workspace() {
    return workspace;
  }

  /** Returns the belief, for reading until the next operation. Its common factor is arbitrary. */
  public Weights belief() {
    return belief;
  }

  /** Returns the prediction in place; its total is right to within rounding. */
  Weights predicted() {
    if (raw && predicted.isWide()) {
      predicted.settle();
      raw = false;
    }
    return corrected ? predicted : belief;
  }

  /** Returns a copy of the belief as it was after the last prediction, or at the start. */
  public Weights copyOfPredicted() {
    Weights copy = predicted().copy();
    copy.total = Kernel.ACTIVE.sum(copy.values);
    return copy;
  }

  /** Returns ln p(the observations since the last prediction | all before them). */
  public double logEvidence() {
    return Math.log(evidence) + logScale;
  }

  /** Returns ln p(all observations), for reading until the next operation. */
  public LogProduct logLikelihood() {
    return logLikelihood;
  }

  /** Starts again from copies of a belief, which must not be all zero, and a log-likelihood. */
  public void restart(Weights start, LogProduct logLikelihoodSoFar) {
    if (start.isZero()) {
      throw new IllegalArgumentException("The weights of a belief must not all be zero");
    }
    belief.copyFrom(start);
    logLikelihood.copyFrom(logLikelihoodSoFar);
    beginStep();
  }

  /** After a {@link #restart}, restores what the step had predicted and observed. */
  public void restoreStep(Weights prediction, double logEvidence) {
    predicted.copyFrom(prediction);
    corrected = true;
    logScale = logEvidence;
  }

  /** Makes this an exact copy of another recursion of the same size. */
  public void copyFrom(Forward source) {
    restart(source.belief, source.logLikelihood);
    if (source.corrected) {
      restoreStep(source.predicted(), source.logEvidence());
    }
  }

  /** Begins a step by moving the belief. */
  public void predict(Transition transition) {
    transition.forward(belief, next, workspace);
    Weights old = belief;
    belief = next;
    next = old;
    belief.dropFactor();
    beginStep();
  }

  /** Weighs the belief by likelihoods; returns false, changing nothing, if they rule all out. */
  public boolean correct(Weights likelihood) {
    if (!weigh(belief, likelihood, next)) {
      return false;
    }
    Weights old = belief;
    belief = next;
    record(old, likelihood);
    if (corrected) {
      next = old;
    } else {
      next = predicted;
      predicted = old;
      corrected = true;
    }
    return true;
  }

  /** Predicts and corrects; returns false, changing nothing, if the likelihoods rule all out. */
  public boolean update(Transition transition, Weights likelihood) {
    return updateInPlace(transition, likelihood) || updateWithCare(transition, likelihood);
  }

  /** Takes a step of a sequence, either half of which may be absent, in the manner of an update. */
  public boolean advance(@Nullable Transition transition, @Nullable Weights likelihood) {
    if (transition == null) {
      return likelihood == null || correct(likelihood);
    }
    if (likelihood == null) {
      predict(transition);
      return true;
    }
    return update(transition, likelihood);
  }

  /**
   * Takes all steps of a sequence, and returns the index of the first impossible one, or their
   * number. The prediction and the evidence of the last one may not be kept.
   */
  public int filter(Steps steps) {
    Attempts attempts = new Attempts(steps);
    int step = 0;
    while (step < steps.length()) {
      Stretch stretch = attempts.at(step);
      if (stretch != null) {
        int from = step;
        step = cross(stretch, from);
        attempts.ran(step - from);
        if (step > from) {
          continue;
        }
      }
      Weights likelihoods = steps.likelihoods(step);
      if (!advance(steps.transition(step), likelihoods)) {
        break;
      }
      step++;
    }
    return step;
  }

  private int cross(Stretch stretch, int from) {
    Run run = run(stretch);
    int step = from;
    while (step < stretch.end && run.take(step)) {
      step++;
    }
    finish(run);
    return step;
  }

  /** Starts steps of the belief in place. Each leaves its prediction in {@link #moved}. */
  Run run(Stretch stretch) {
    return new Run(stretch, true, belief, moved(), logLikelihood, workspace);
  }

  double[] moved() {
    return next.values;
  }

  /** Takes in the steps of a run, of which neither prediction nor evidence is kept. */
  void finish(Run run) {
    run.finish();
    beginStep();
  }

  /**
   * The usual step. It runs only if bounds prove that it can neither underflow nor fail. {@link
   * Run#take} must take the same steps, with the same bits.
   */
  private boolean updateInPlace(Transition transition, Weights likelihood) {
    Weights current = belief;
    double predictedFloor = transition.floorAfter(current);
    double floor = predictedFloor * likelihood.floor;
    if (floor < Weights.SAFE
        || !transition.allows(likelihood)
        || transition.size() != likelihood.size
        || transition.size() != current.size) {
      return false;
    }
    double total = transition.step(current.values, likelihood.values, predicted.values, workspace);
    double ratio = total / current.total;
    predicted.total = current.total;
    current.total = total;
    current.floor = floor;
    predicted.floor = predictedFloor;
    corrected = true;
    evidence = ratio;
    logLikelihood.multiply(ratio);
    logScale = likelihood.logFactor();
    if (logScale != 0) {
      logLikelihood.addLog(logScale);
    }
    return true;
  }

  private boolean updateWithCare(Transition transition, Weights likelihood) {
    Checks.requireLength(likelihood.size, belief.size, "The likelihoods", "state");
    if (transition.floorAfter(belief) * likelihood.floor < Weights.SAFE) {
      belief.tighten();
      if (updateInPlace(transition, likelihood)) {
        return true;
      }
    }
    Weights moved = next;
    boolean left = transition.forwardRaw(belief, moved, likelihood);
    if (!left) {
      transition.forward(belief, moved, workspace);
    }
    Weights weighed = fourth == null ? new Weights(belief.size) : fourth;
    fourth = weighed;
    if (!weigh(moved, likelihood, weighed)) {
      return false;
    }
    beginStep();
    next = belief;
    fourth = predicted;
    belief = weighed;
    predicted = moved;
    raw = left;
    record(moved, likelihood);
    corrected = true;
    return true;
  }

  private static boolean weigh(Weights before, Weights likelihood, Weights after) {
    return !after.setProduct(before.dropFactor(), likelihood).isZero();
  }

  private void record(Weights before, Weights likelihood) {
    // Splitting off the exponent makes the rounding the same however the two are scaled.
    double ratio = belief.total / before.total;
    double exponent = belief.shift - before.shift + Wide.exponent(ratio);
    boolean inRange = Math.abs(exponent) < 100;
    double factor = Wide.mantissa(ratio) * (inRange ? Wide.power(exponent) : 1);
    double log = likelihood.logScale + (inRange ? 0 : exponent * Wide.LN2);
    logLikelihood.multiply(factor);
    logLikelihood.addLog(log);
    logScale = Wide.saturate((evidence == 1 ? logScale : logEvidence()) + log);
    belief.dropFactor();
    evidence = factor;
    belief.positive = false;
  }

  private void beginStep() {
    belief.positive = false;
    corrected = false;
    raw = false;
    evidence = 1;
    logScale = 0;
  }
}

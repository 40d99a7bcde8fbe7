package io.github.bayesfilter;

import io.github.bayesfilter.internal.Checks;

/**
 * Thrown when an observation has probability zero in every state that is still possible. The filter
 * is as it was before the call, and can go on.
 */
public final class ImpossibleObservationException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String observation;
  private final long step;

  /** Creates the report of an observation, which is kept as text, at a step counted from 1. */
  public ImpossibleObservationException(Object observation, long step) {
    this(
        observation,
        step,
        "it has probability 0 in every state that is still possible (a density that can round to 0 belongs in MeasurementModel.fromLog)");
  }

  /** Creates such a report with its own account of the cause. */
  public ImpossibleObservationException(Object observation, long step, String cause) {
    super(
        "Impossible observation "
            + Checks.describe(observation)
            + " at step "
            + step
            + ": "
            + cause);
    this.observation = Checks.describe(observation);
    this.step = step;
  }

  /** Returns the observation, as text. */
  public String observation() {
    return observation;
  }

  /** Returns the step, counted from 1; 0 is a correction before the first action. */
  public long step() {
    return step;
  }
}

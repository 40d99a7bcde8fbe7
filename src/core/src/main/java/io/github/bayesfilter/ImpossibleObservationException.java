package io.github.bayesfilter;

import java.lang.reflect.Array;
import java.util.StringJoiner;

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
        describe(observation),
        step,
        "it has probability 0 in every state that is still possible (a density that can round to 0 belongs in MeasurementModel.fromLog)");
  }

  private ImpossibleObservationException(String observation, long step, String cause) {
    super("Impossible observation " + observation + " at step " + step + ": " + cause);
    this.observation = observation;
    this.step = step;
  }

  /** Shows the start of an array, and not its address. */
  static String describe(Object observation) {
    if (!observation.getClass().isArray()) {
      return observation.toString();
    }
    int length = Array.getLength(observation);
    StringJoiner text = new StringJoiner(", ", "[", length > 8 ? ", ...]" : "]");
    for (int i = 0; i < Math.min(length, 8); i++) {
      text.add(String.valueOf(Array.get(observation, i)));
    }
    return text.toString();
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

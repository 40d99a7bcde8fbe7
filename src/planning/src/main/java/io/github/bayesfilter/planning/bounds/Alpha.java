package io.github.bayesfilter.planning.bounds;

/** The value, in each of some states, of a plan that starts with an action. */
public final class Alpha {
  /** The index of the action. */
  public final int action;

  final double[] values;

  /** Takes over the values. */
  public Alpha(int action, double[] values) {
    this.action = action;
    this.values = values;
  }
}

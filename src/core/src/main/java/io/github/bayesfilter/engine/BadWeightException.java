package io.github.bayesfilter.engine;

/** Says which entry given to {@link Weights} was bad, so that the caller can name its state. */
public final class BadWeightException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final int index;
  private final String problem;

  BadWeightException(int index, double value, String expected) {
    super("The entry at index " + index + " is " + value + "; expected " + expected);
    this.index = index;
    this.problem = value + "; expected " + expected;
  }

  /** Returns the index of the entry. */
  public int index() {
    return index;
  }

  /** Returns the same refusal in the user's terms: what was given, and the state at the index. */
  public IllegalArgumentException in(String what, Object state) {
    return new IllegalArgumentException(what + ": the entry for " + state + " is " + problem);
  }
}

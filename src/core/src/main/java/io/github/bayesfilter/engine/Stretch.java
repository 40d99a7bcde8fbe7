package io.github.bayesfilter.engine;

import org.jspecify.annotations.Nullable;

/**
 * Consecutive steps that share one transition, and whose likelihoods are the columns of a table. A
 * recursion can cross them with no call to the models.
 */
public final class Stretch {
  /** The pick of a missing observation. */
  public static final int MISSING = -1;

  /** The pick of a step that has to be read by itself, such as one with an unknown observation. */
  public static final int UNLISTED = -2;

  final Transition move;
  final int first;
  final int end;
  private final Weights[] columns;
  private final Weights ones;
  private final int[] picks;

  /**
   * Describes the steps from {@code first} up to {@code end}, without a copy.
   *
   * @param columns frozen likelihoods
   * @param ones frozen weights of 1, which stand for a missing observation
   * @param picks the column of each step, from the first on
   */
  public Stretch(
      Transition move, Weights[] columns, Weights ones, int[] picks, int first, int end) {
    this.move = move;
    this.columns = columns;
    this.ones = ones;
    this.picks = picks;
    this.first = first;
    this.end = end;
  }

  int pick(int step) {
    return picks[step - first];
  }

  /** Returns the likelihoods of a step, or null if it is to be read by itself. */
  @Nullable Weights column(int step) {
    int pick = pick(step);
    return pick >= 0 ? columns[pick] : pick == MISSING ? ones : null;
  }

  /** Returns the logarithms of a step's likelihoods, if those are plain and have them at hand. */
  double @Nullable [] logs(int step, double[] ifMissing) {
    int pick = pick(step);
    if (pick < 0) {
      return pick == MISSING ? ifMissing : null;
    }
    Weights.Logs logs = columns[pick].frozenLogs;
    return logs == null || columns[pick].isWide() ? null : logs.values();
  }

  /** Returns the factor that {@link #logs} leaves out. */
  double logFactor(int step) {
    int pick = pick(step);
    return pick < 0 ? 0 : columns[pick].logFactor();
  }
}

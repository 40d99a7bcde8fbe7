package io.github.bayesfilter.cli;

import java.util.Locale;

/** How well the beliefs so far agree with the true states. */
final class Score {
  private long rows;
  private long right;
  private double bits;
  private boolean hasBits;

  void add(boolean correct) {
    rows++;
    right += correct ? 1 : 0;
  }

  void add(boolean correct, double crossEntropyBits) {
    add(correct);
    bits += crossEntropyBits;
    hasBits = true;
  }

  /** Returns the share of right answers, or NaN before the first. */
  double accuracy() {
    return (double) right / rows;
  }

  @Override
  public String toString() {
    return rows == 0
        ? "no row has a true state"
        : String.format(Locale.ROOT, "accuracy: %.2f%% of %d rows", 100 * accuracy(), rows)
            + (hasBits
                ? String.format(Locale.ROOT, "; mean cross-entropy: %.4f bits", bits / rows)
                : "");
  }
}

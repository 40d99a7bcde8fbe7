package io.github.bayesfilter.engine;

import org.jspecify.annotations.Nullable;

/** Offers one pass its stretches, and does so ever more rarely while its runs come out short. */
final class Attempts {
  /** A shorter run costs more than single steps do. */
  private static final int WORTHWHILE = 4;

  private static final int LONGEST_PAUSE = 127;

  private final Steps steps;
  private int pause;
  private int waiting;

  Attempts(Steps steps) {
    this.steps = steps;
  }

  /** Returns the stretch around a step, or null if that step is to be taken by itself. */
  @Nullable Stretch at(int step) {
    if (waiting > 0) {
      waiting--;
      return null;
    }
    return steps.stretch(step);
  }

  /** Notes the length of a run. The first short one is free, as each rescaling causes one. */
  void ran(int length) {
    waiting = length < WORTHWHILE ? pause : 0;
    pause = length < WORTHWHILE ? Math.min(LONGEST_PAUSE, 2 * pause + 1) : 0;
  }
}

package io.github.bayesfilter.engine;

import org.jspecify.annotations.Nullable;

/** Offers one pass its stretches, and does so ever more rarely while its runs come out short. */
final class Attempts {
  /** A shorter run costs more than single steps do. */
  private static final int WORTHWHILE = 4;

  private static final int LONGEST_PAUSE = 127;

  private final Steps steps;
  private int nextPause;
  private int stepsToWait;

  Attempts(Steps steps) {
    this.steps = steps;
  }

  /** Returns the stretch around a step, or null if that step is to be taken by itself. */
  @Nullable Stretch at(int step) {
    if (stepsToWait > 0) {
      stepsToWait--;
      return null;
    }
    return steps.stretch(step);
  }

  /** Notes the length of a run. The first short one is free, as each rescaling causes one. */
  void ran(int length) {
    stepsToWait = length < WORTHWHILE ? nextPause : 0;
    nextPause = length < WORTHWHILE ? Math.min(LONGEST_PAUSE, 2 * nextPause + 1) : 0;
  }
}

package io.github.bayesfilter;

import io.github.bayesfilter.engine.Transitions;
import io.github.bayesfilter.internal.Checks;
import java.util.ArrayList;
import java.util.List;

/**
 * What a motion carries before each step of a sequence, in any order of steps. It depends only on
 * the actions, so one block is held, and others are computed again from their first.
 */
final class Carries<A> {
  private static final int BLOCK = 1024;

  private final Transitions<A> transitions;
  private final Sequence<A, ?> sequence;
  private final int firstMove;
  private final List<double[]> checkpoints = new ArrayList<>();
  private final double[][] block;
  private int first = -2 * BLOCK;

  Carries(Transitions<A> transitions, Sequence<A, ?> sequence, int firstMove, double[] start) {
    this.transitions = transitions;
    this.sequence = sequence;
    this.firstMove = firstMove;
    checkpoints.add(start.clone());
    block = new double[Math.min(BLOCK, sequence.length()) + 1][start.length];
  }

  /** Returns the carry before a step or after the last, valid until the next call. */
  double[] before(int step) {
    if (step < first || step > first + BLOCK) {
      int wanted = Math.max(0, step - 1) / BLOCK;
      for (int b = Math.min(wanted, checkpoints.size() - 1); b <= wanted; b++) {
        fill(b);
      }
    }
    return block[step - first];
  }

  private void fill(int index) {
    first = index * BLOCK;
    int count = Math.min(BLOCK, sequence.length() - first);
    System.arraycopy(checkpoints.get(index), 0, block[0], 0, block[0].length);
    for (int k = 0; k < count; k++) {
      System.arraycopy(block[k], 0, block[k + 1], 0, block[k].length);
      try {
        if (first + k >= firstMove) {
          transitions.of(sequence.action(first + k), block[k], block[k + 1]);
        }
      } catch (IllegalArgumentException e) {
        throw Checks.atStep(first + k, e);
      }
    }
    if (index + 1 == checkpoints.size()) {
      checkpoints.add(block[count].clone());
    }
  }
}

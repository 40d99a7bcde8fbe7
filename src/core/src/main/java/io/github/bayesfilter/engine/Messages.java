package io.github.bayesfilter.engine;

import java.util.Objects;

/**
 * The backward messages of a sequence, handed out from its first step to its last. It holds one
 * block of them, and the first of each block, from which the block before is computed again.
 */
final class Messages {
  final Trellis block;
  private final Steps steps;
  private final Backward backward;
  private final Trellis checkpoints;
  private final int length;
  private int first;

  /** The posterior of the state that the prior describes. */
  final Weights initial;

  /** Runs the backward pass, and throws the report of the steps if they are impossible. */
  Messages(Steps steps, int blockLength, Workspace workspace) {
    this.steps = steps;
    length = Math.max(1, blockLength);
    int size = steps.prior().size;
    int blocks = Math.floorDiv(steps.length() - 1, length) + 1;
    block = new Trellis(length, size);
    checkpoints = new Trellis(blocks, size);
    backward = new Backward(size, workspace);
    initial = steps.prior().copy().dropFactor();
    for (int b = blocks - 1; b >= 0; b--) {
      fill(b * length);
      checkpoints.store(b, backward.message());
    }
    if (blocks > 0) {
      Transition into = steps.transition(0);
      if (into != null) {
        backward.step(into, null);
      }
      if (initial.setProduct(initial, backward.message()).isZero()) {
        throw steps.impossible();
      }
    }
  }

  /**
   * Returns the row of {@link #block} that holds a step, which is the one after the last asked for.
   */
  int row(int step) {
    if (step - first == length) {
      fill(step);
    }
    return step - first;
  }

  private void fill(int start) {
    first = start;
    int step = (int) Math.min(steps.length(), (long) start + length);
    if (step == steps.length()) {
      backward.start(steps.likelihoods(--step));
      block.store(step - start, backward.message());
    } else {
      checkpoints.load(step / length, backward.message());
    }
    while (step > start) {
      Weights likelihood = steps.likelihoods(step - 1);
      backward.step(Objects.requireNonNull(steps.transition(step)), likelihood);
      block.store(--step - start, backward.message());
    }
  }
}

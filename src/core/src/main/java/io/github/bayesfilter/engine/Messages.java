package io.github.bayesfilter.engine;

import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The backward messages of a sequence, handed out from its first step to its last. It holds one
 * block of them, and the first of each block, from which the block before is computed again.
 */
final class Messages {
  private static final int FIELDS = 3;

  final Trellis block;
  private final Steps steps;
  private final Attempts attempts;
  private final Backward backward;
  private final Trellis checkpoints;
  private final int length;
  private int first;

  /** The rows that a run made from the next row, and so did not rescale. */
  private final BitSet linked = new BitSet();

  /**
   * The block's computed likelihoods, each followed by its log factor, its floor (negated if it may
   * have zeros) and its total (0 if it was not kept).
   */
  private double[] computed = {};

  private final Weights likelihood;

  /** The posterior of the state that the prior describes. */
  final Weights initial;

  /** Runs the backward pass, and throws the report of the steps if they are impossible. */
  Messages(Steps steps, int blockLength, Workspace workspace, @Nullable Trellis spare) {
    this.steps = steps;
    attempts = new Attempts(steps);
    length = Math.max(1, blockLength);
    int size = steps.prior().size;
    int blocks = Math.floorDiv(steps.length() - 1, length) + 1;
    block =
        spare != null && spare.size == size && spare.totals.length >= length
            ? spare
            : new Trellis(length, size);
    checkpoints = new Trellis(blocks, size);
    backward = new Backward(size, workspace);
    likelihood = new Weights(size);
    initial = steps.prior().copy().dropFactor();
    try {
      for (int b = blocks - 1; b >= 0; b--) {
        fill(b * length);
        checkpoints.store(b, backward.message());
      }
    } catch (IllegalArgumentException last) {
      // Going back meets the last fault; going forward reports the first.
      throw new Forward(steps.prior(), workspace).filter(steps) < steps.length()
          ? steps.impossible()
          : last;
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

  boolean isLinked(int row) {
    return linked.get(row);
  }

  /** Returns how many rows from one on are plain, and on the same scale as the row after. */
  int linkedFrom(int row) {
    return linked.nextClearBit(row) - row;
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
    linked.clear();
    int step = (int) Math.min(steps.length(), (long) start + length);
    if (step == steps.length()) {
      step--;
      backward.start(remember(step));
      block.store(step - start, backward.message());
    } else {
      checkpoints.load(step / length, backward.message());
    }
    while (step > start) {
      Stretch stretch = attempts.at(step - 1);
      int reached = step;
      if (stretch != null) {
        reached = backward.cross(stretch, step, start, block);
        attempts.ran(step - reached);
      }
      if (reached == step) {
        Weights seen = remember(--reached);
        backward.step(Objects.requireNonNull(steps.transition(step)), seen);
        block.store(reached - start, backward.message());
      } else {
        linked.set(reached - start, step - start);
      }
      step = reached;
    }
  }

  /** Returns a step's likelihoods, and keeps them if they are cheap to hold but were computed. */
  private @Nullable Weights remember(int step) {
    Weights seen = steps.likelihoods(step);
    int stride = block.size + FIELDS;
    boolean keep =
        seen != null
            && !seen.isFrozen()
            && !seen.isWide()
            && (long) length * stride <= Trellis.WHOLE;
    if (keep && computed.length == 0) {
      computed = Trellis.allocate(length, stride);
    }
    if (computed.length > 0) {
      int end = (step - first + 1) * stride;
      computed[end - 1] = 0;
      if (keep && seen != null) {
        Trellis.copy(seen.values, 0, computed, end - stride, block.size);
        computed[end - 1] = seen.total;
        computed[end - 2] = seen.positive ? seen.floor : -seen.floor;
        computed[end - 3] = seen.logFactor();
      }
    }
    return seen;
  }

  /** Returns the likelihoods of a step in the current block. */
  @Nullable Weights likelihoods(int step, int row) {
    int end = (row + 1) * (block.size + FIELDS);
    if (computed.length == 0 || computed[end - 1] == 0) {
      return steps.likelihoods(step);
    }
    Trellis.copy(computed, end - FIELDS - block.size, likelihood.values, 0, block.size);
    likelihood.total = computed[end - 1];
    likelihood.floor = Math.abs(computed[end - 2]);
    likelihood.logScale = computed[end - 3];
    likelihood.positive = computed[end - 2] > 0;
    return likelihood;
  }
}

package io.github.bayesfilter.engine;

import io.github.bayesfilter.internal.Limits;
import io.github.bayesfilter.internal.kernel.Kernel;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The most likely path, by the max-product recursion on logarithms. It keeps scores and no
 * pointers: the way back needs only one column a step, and the way forward stays a plain maximum.
 *
 * <p>Each block of steps is traced while it is in the cache, from its best last state. The next
 * block's path then corrects that guess until the two meet, which is usually within a few steps. A
 * block that such a correction reaches too late is computed again from a checkpoint.
 */
public final class Viterbi {
  /** Scores are brought back to a maximum of 0 this often, which keeps their digits. */
  private static final int LEVELLED = 64;

  /** A block has at least this many steps, if memory allows, so that paths have room to meet. */
  private static final int LEAST_BLOCK = 512;

  /** Two blocks of this many entries stay in the second cache. */
  private static final int CACHED = 1 << 14;

  private final Steps steps;
  private final int size;
  private final Workspace workspace;
  private final double[] scores;
  private final double[] moved;
  private final double[] nothing;
  private final int[] path;
  private final double logJoint;
  private double[] block;

  /** The sum of the likelihoods' log factors since the scores were levelled. */
  private double offset;

  /** Whether stretches are worth asking for, which they are not once a motion has no decoder. */
  private boolean crosses = true;

  /** Decodes the steps, or throws their report if they are impossible. */
  public Viterbi(Steps steps) {
    this.steps = steps;
    size = steps.prior().size;
    workspace = new Workspace(size);
    scores = new double[Kernel.padded(size)];
    moved = scores.clone();
    nothing = scores.clone();
    int wanted = Math.max((int) Math.sqrt(steps.length()), Math.max(LEAST_BLOCK, CACHED / size));
    int length = Math.min(wanted, Trellis.blockLength(steps.length(), size));
    int blocks = Math.ceilDiv(steps.length(), length);
    block = Trellis.allocate(length, size);
    path = Limits.build("a path", () -> new int[steps.length()]);
    double[] earlier = Trellis.allocate(blocks > 1 ? length : 0, size);
    double[] checkpoints = Trellis.allocate(blocks, size);
    BitSet firstChanged = new BitSet();
    LogProduct total = new LogProduct();
    for (int b = 0; b < blocks; b++) {
      if (b > 0) {
        double[] filled = block;
        block = earlier;
        earlier = filled;
      }
      System.arraycopy(scores, 0, checkpoints, b * size, size);
      fill(b * length, length, total);
      total.addLog(level());
      trace(b * length, length);
      if (b > 0) {
        firstChanged.set(b - 1, correct(earlier, (b - 1) * length, length));
      }
    }
    logJoint = total.log();
    for (int b = blocks - 3; b >= 0; b--) {
      if (firstChanged.get(b + 1)) {
        System.arraycopy(checkpoints, b * size, scores, 0, size);
        fill(b * length, length, new LogProduct());
        if (correct(block, b * length, length)) {
          firstChanged.set(b);
        }
      }
    }
  }

  private void fill(int first, int length, LogProduct total) {
    int end = (int) Math.min(path.length, (long) first + length);
    offset = 0;
    for (int step = first; step < end; step++) {
      step = cross(step, Math.min(end - 1, step | (LEVELLED - 1)), first);
      Weights likelihood = steps.likelihoods(step);
      Transition into = steps.transition(step);
      if (step == 0 || into == null) {
        start(into);
      } else {
        into.maxForward(scores, moved, workspace);
      }
      double[] logs = likelihood == null ? nothing : likelihood.relativeLogs();
      offset += likelihood == null ? 0 : likelihood.logFactor();
      if (likelihood != null && likelihood.isWide()) {
        offset += addExtreme(logs);
      } else {
        add(logs);
      }
      if (step % LEVELLED == LEVELLED - 1) {
        total.addLog(Wide.saturate(offset + level()));
        offset = 0;
      }
      store(step - first);
    }
    total.addLog(Wide.saturate(offset));
  }

  /** Takes the plain steps of a stretch, up to {@code end}, and returns the first that it left. */
  private int cross(int from, int end, int first) {
    Stretch stretch = stretch(from);
    if (stretch == null) {
      return from;
    }
    Transition.Decoder decoder = Objects.requireNonNull(stretch.move.decoder());
    int step = from;
    for (int stop = Math.min(end, stretch.end); step < stop; step++) {
      double[] logs = stretch.logs(step, nothing);
      if (logs == null) {
        break;
      }
      decoder.maxForward(scores, moved);
      add(logs);
      offset += stretch.logFactor(step);
      store(step - first);
    }
    return step;
  }

  private @Nullable Stretch stretch(int step) {
    Stretch stretch = crosses ? steps.stretch(step) : null;
    if (stretch != null && stretch.move.decoder() == null) {
      crosses = false;
    }
    return crosses ? stretch : null;
  }

  private void add(double[] logs) {
    Kernel.ACTIVE.add(moved, logs, scores, size < 4 ? size : scores.length);
  }

  private void store(int row) {
    Kernel.ACTIVE.scale(scores, 0, 1, block, row * size, size);
  }

  /** A glitch may cost every reachable state so much that it would swamp the scores' digits. */
  private double addExtreme(double[] logs) {
    Kernel.ACTIVE.add(moved, logs, scores, size);
    int best = best();
    double cost = scores[best] == Double.NEGATIVE_INFINITY ? 0 : logs[best];
    for (int i = 0; i < size; i++) {
      scores[i] = moved[i] + (logs[i] - cost);
    }
    return cost + level();
  }

  /** The state before the first action is no part of the path, so it is summed out. */
  private void start(@Nullable Transition into) {
    Weights first = steps.prior();
    if (into != null) {
      first = new Weights(size);
      into.forward(steps.prior(), first, workspace);
    }
    for (int i = 0; i < size; i++) {
      moved[i] = first.logProbability(i);
    }
  }

  private double level() {
    double best = scores[best()];
    if (best == Double.NEGATIVE_INFINITY) {
      throw steps.impossible();
    }
    for (int i = 0; i < size; i++) {
      scores[i] -= best;
    }
    return best;
  }

  private int best() {
    int best = 0;
    for (int i = 1; i < size; i++) {
      best = scores[i] > scores[best] ? i : best;
    }
    return best;
  }

  private void trace(int first, int length) {
    int step = (int) Math.min(path.length, (long) first + length) - 1;
    path[step] = best();
    while (step > first) {
      path[step - 1] = predecessor(step, block, first);
      step = traceAcross(step - 1, first);
    }
  }

  /**
   * Leads the path after a whole block back into it, and returns whether its first step changed.
   */
  private boolean correct(double[] rows, int first, int length) {
    for (int step = first + length; step > first; step--) {
      int state = predecessor(step, rows, first);
      if (state == path[step - 1]) {
        return false;
      }
      path[step - 1] = state;
    }
    return true;
  }

  private int predecessor(int step, double[] rows, int first) {
    return Objects.requireNonNull(steps.transition(step))
        .bestPredecessor(path[step], rows, (step - 1 - first) * size, workspace);
  }

  /** Goes back over the plain steps of a stretch, and returns the one that it reached. */
  private int traceAcross(int from, int first) {
    Stretch stretch = stretch(from);
    if (stretch == null) {
      return from;
    }
    Transition.Decoder decoder = Objects.requireNonNull(stretch.move.decoder());
    int step = from;
    int stop = Math.max(first, stretch.first - 1);
    for (int state = path[step]; step > stop; step--) {
      double[] logs = stretch.logs(step, nothing);
      if (logs == null) {
        break;
      }
      // Levelling only raises a score, so the stored one is at least what the best term gives.
      int row = (step - first) * size;
      state = decoder.predecessor(state, block, row - size, logs[state], block[row + state]);
      path[step - 1] = state;
    }
    return step;
  }

  /** Returns the state at each step. The array is this object's own. */
  public int[] path() {
    return path;
  }

  /** Returns ln p(path, observations). */
  public double logJoint() {
    return logJoint;
  }
}

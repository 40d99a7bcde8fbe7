package io.github.bayesfilter.engine;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The backward recursion: the likelihood of the observations from a step on, given its state. */
public final class Backward {
  private final Workspace workspace;
  private final Weights message;
  private final Weights moved;

  /** Creates a recursion over this many states. */
  public Backward(int size, Workspace workspace) {
    this.workspace = workspace;
    message = new Weights(size);
    moved = new Weights(size);
  }

  /** Returns the message, whose common factor is arbitrary. Writing to it moves the recursion. */
  public Weights message() {
    return message;
  }

  /** Starts at the last step, whose observation may be missing. */
  public void start(@Nullable Weights likelihood) {
    if (likelihood == null) {
      Arrays.fill(message.buffer(), 0, message.size, 1);
      message.set(message.buffer());
    } else {
      message.copyFrom(likelihood).dropFactor();
    }
  }

  /** Goes back through a transition, and then weighs by the observation before it, if any. */
  public void step(Transition transition, @Nullable Weights likelihood) {
    double floor =
        likelihood == null ? 0 : transition.floorAfter(false, message) * likelihood.floor;
    if (likelihood != null && floor >= Weights.SAFE) {
      message.total =
          transition.stepBackward(message.values, likelihood.values, moved.values, workspace);
      message.floor = floor;
      message.positive = false;
    } else {
      stepWithCare(transition, likelihood);
    }
  }

  /**
   * Goes back from a step of a stretch while the steps are plain, at most to {@code last}, and
   * returns the step that it reached. The message of {@code last} belongs in row 0.
   */
  int cross(Stretch stretch, int from, int last, Trellis rows) {
    Run run = new Run(stretch, false, message, moved.values, new LogProduct(), workspace);
    int step = from;
    int stop = Math.max(last, stretch.first);
    while (step > stop && run.take(step - 1)) {
      rows.storePlain(--step - last, message.values, run.total);
    }
    run.finish();
    return step;
  }

  private void stepWithCare(Transition transition, @Nullable Weights likelihood) {
    transition.backward(message, moved, workspace);
    (likelihood == null ? message.copyFrom(moved) : message.setProduct(moved, likelihood))
        .dropFactor();
  }
}

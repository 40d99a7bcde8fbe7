package io.github.bayesfilter.engine;

import io.github.bayesfilter.internal.Limits;
import java.util.random.RandomGenerator;

/**
 * Draws whole paths from the posterior: each move in proportion to its chance times the message.
 */
public final class PathSampling {
  private PathSampling() {}

  /**
   * Returns {@code paths[path][step]}, or throws the report of the steps if they are impossible.
   */
  public static int[][] draw(Steps steps, int count, RandomGenerator random) {
    int size = steps.prior().size;
    Limits.requireMemory((4L * steps.length() + 16) * count, "the paths");
    Workspace workspace = new Workspace(size);
    Messages messages =
        new Messages(steps, Trellis.blockLength(steps.length(), size), workspace, null);
    int[][] paths = Limits.build("the paths", () -> new int[count][steps.length()]);
    Weights message = new Weights(size);
    Weights[] scratch = {new Weights(size), new Weights(size)};
    for (int step = 0; step < steps.length(); step++) {
      messages.block.load(messages.row(step), message);
      Transition into = steps.transition(step);
      for (int[] path : paths) {
        int from = step == 0 ? messages.initial.sample(random) : path[step - 1];
        path[step] = into == null ? from : move(into, from, message, scratch, random, workspace);
      }
    }
    return paths;
  }

  private static int move(
      Transition transition,
      int from,
      Weights message,
      Weights[] scratch,
      RandomGenerator random,
      Workspace workspace) {
    int[] states = workspace.states();
    double[] weights = workspace.probabilities();
    int count = transition.successors(from, states, weights);
    double total = 0;
    for (int k = 0; k < count; k++) {
      weights[k] *= message.values[states[k]];
      total += weights[k];
    }
    if (total >= Weights.SAFE) {
      return states[Weights.draw(weights, count, total, random)];
    }
    transition.forward(scratch[0].setUnit(from), scratch[1], workspace);
    return scratch[0].setProduct(scratch[1], message).sample(random);
  }
}

package io.github.bayesfilter.engine;

import java.util.Arrays;

/** Predicts a block of a {@link ForwardBank}, each filter under its own action. */
final class BlockProduct {
  private final Transition[] transitions;
  private final double leastEntry;
  private final Workspace workspace;

  // The filters of each action, with no action first, as linked lists.
  private final int[] heads;
  private final int[] links;
  private final int[] members;
  private double[][] gathered = {};
  private double[][] moved = {};

  /** A transition with an entry below {@code leastEntry} gives NaN, since it could underflow. */
  BlockProduct(Transition[] transitions, double leastEntry, int width, Workspace workspace) {
    this.transitions = transitions;
    this.leastEntry = leastEntry;
    this.workspace = workspace;
    heads = new int[transitions.length + 1];
    Arrays.fill(heads, -1);
    links = new int[width];
    members = new int[width];
  }

  void multiply(double[][] in, double[][] out, int[] actions, int first, int filters) {
    if (Arrays.equals(actions, first, first + filters - 1, actions, first + 1, first + filters)) {
      multiply(actions[first], in, out, filters);
      return;
    }
    if (gathered.length == 0) {
      gathered = new double[in.length][links.length];
      moved = new double[in.length][links.length];
    }
    for (int k = filters - 1; k >= 0; k--) {
      links[k] = heads[actions[first + k] + 1];
      heads[actions[first + k] + 1] = k;
    }
    for (int action = -1; action < transitions.length; action++) {
      int count = 0;
      for (int k = heads[action + 1]; k >= 0; k = links[k]) {
        members[count++] = k;
      }
      heads[action + 1] = -1;
      if (count > 0) {
        for (int state = 0; state < in.length; state++) {
          gather(in[state], gathered[state], count);
        }
        multiply(action, gathered, moved, count);
        for (int state = 0; state < in.length; state++) {
          scatter(moved[state], out[state], count);
        }
      }
    }
  }

  private void multiply(int action, double[][] in, double[][] out, int count) {
    if (action < 0) {
      for (int state = 0; state < in.length; state++) {
        System.arraycopy(in[state], 0, out[state], 0, count);
      }
    } else if (transitions[action].leastPositive < leastEntry) {
      Arrays.fill(out[0], Double.NaN);
    } else {
      transitions[action].multiplyMany(in, out, count, workspace);
    }
  }

  private void gather(double[] row, double[] into, int count) {
    for (int k = 0; k < count; k++) {
      into[k] = row[members[k]];
    }
  }

  private void scatter(double[] from, double[] row, int count) {
    for (int k = 0; k < count; k++) {
      row[members[k]] = from[k];
    }
  }
}

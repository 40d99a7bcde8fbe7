package io.github.bayesfilter.planning.bounds;

import io.github.bayesfilter.internal.Limits;
import io.github.bayesfilter.internal.kernel.Kernel;
import io.github.bayesfilter.internal.kernel.Rows;
import java.util.Arrays;
import java.util.function.BooleanSupplier;

/**
 * Values by stage, action and state, under three simple assumptions. Each starts on the safe side
 * of its answer and moves towards it, so it is a bound whenever it is stopped.
 */
public final class ValueIteration {
  private ValueIteration() {}

  /** Sets the values of one action from those of all actions a step later. */
  @FunctionalInterface
  private interface Rule {
    void expect(int action, double[][] later, double[] out);
  }

  /** An upper bound: the state is seen at every step. */
  public static double[][][] seen(Problem problem, BooleanSupplier stop) {
    double[] best = new double[Kernel.padded(problem.size)];
    return iterate(
        problem,
        constant(problem, problem.largestReward),
        1e-10,
        stop,
        (action, later, out) -> {
          for (int s = 0; s < problem.size && action == 0; s++) {
            best[s] = later[bestAction(later, s)][s];
          }
          problem.moves[action].expect(best, out, problem.workspace);
        });
  }

  /** A lower bound: one action is repeated for ever. */
  static double[][][] blind(Problem problem, BooleanSupplier stop) {
    return iterate(
        problem,
        constant(problem, problem.leastReward),
        1e-7,
        stop,
        (action, later, out) ->
            problem.moves[action].expect(later[action], out, problem.workspace));
  }

  /** Hauskrecht's fast informed bound, below {@link #seen}: the state is seen one step late. */
  static double[][][] informed(Problem problem, double[][][] seen, BooleanSupplier stop) {
    int actions = problem.moves.length;
    double[][] byState = new double[problem.size][actions];
    double[][] sums = new double[problem.sights(0).kinds][actions];
    int[] touched = new int[sums.length + 1];
    double[][][] start =
        Arrays.stream(seen)
            .map(stage -> Arrays.stream(stage).map(double[]::clone).toArray(double[][]::new))
            .toArray(double[][][]::new);
    boolean[] listed = new boolean[sums.length];
    return iterate(
        problem,
        start,
        1e-6,
        stop,
        (action, later, out) -> {
          for (int k = 0; action == 0 && k < problem.size * actions; k++) {
            byState[k / actions][k % actions] = later[k % actions][k / actions];
          }
          for (int s = 0; s < problem.size; s++) {
            if (s % 256 == 0 && stop.getAsBoolean()) {

              Arrays.fill(out, s, problem.size, Double.NaN);
              return;
            }
            out[s] = 0;
            for (int k = gather(problem, action, s, byState, sums, listed, touched) - 1;
                k >= 0;
                k--) {
              double[] sum = sums[touched[k]];
              double best = sum[0];
              for (int a = 0; a < actions; a++) {
                best = sum[a] > best ? sum[a] : best;
                sum[a] = 0;
              }
              listed[touched[k]] = false;
              out[s] += best;
            }
          }
        });
  }

  /** Adds each next action's value to the sum of each observation, and lists those observations. */
  private static int gather(
      Problem problem,
      int action,
      int from,
      double[][] byState,
      double[][] sums,
      boolean[] listed,
      int[] touched) {
    Sights sights = problem.sights(action);
    int[] states = problem.workspace.states();
    double[] p = problem.workspace.probabilities();
    int count = 0;
    for (int k = problem.moves[action].successors(from, states, p) - 1; k >= 0; k--) {
      for (int e = sights.starts[states[k]]; e < sights.starts[states[k] + 1]; e++) {
        int z = sights.observations[e];
        touched[count] = z;
        count += listed[z] ? 0 : 1;
        listed[z] = true;
        Rows.addOne(p[k] * sights.probabilities[e], byState[states[k]], sums[z]);
      }
    }
    return count;
  }

  /** Returns the first action with the largest value in a state. */
  public static int bestAction(double[][] values, int state) {
    int best = 0;
    for (int a = 1; a < values.length; a++) {
      best = values[a][state] > values[best][state] ? a : best;
    }
    return best;
  }

  private static double[][][] constant(Problem problem, double reward) {
    double[][][] values =
        Limits.build(
            "values for each step, action and state",
            () -> new double[problem.stages()][problem.moves.length][Kernel.padded(problem.size)]);
    for (int stage = 0; stage < values.length; stage++) {
      for (double[] row : values[stage]) {
        Arrays.fill(row, 0, problem.size, reward * problem.lifetime(stage));
      }
    }
    return values;
  }

  private static double[][][] iterate(
      Problem problem, double[][][] values, double share, BooleanSupplier stop, Rule rule) {
    double[] expected = new double[Kernel.padded(problem.size)];
    if (problem.horizon > 0) {
      double[][] later = new double[problem.moves.length][expected.length];
      for (int stage = problem.horizon - 1;
          stage >= 0 && !stop.getAsBoolean();
          later = values[stage--]) {
        sweep(problem, later, values[stage], expected, rule);
      }
      return values;
    }
    // The cap is far beyond convergence, and only ends a cycle in the last digit.
    double change = 1;
    for (long sweeps = 0;
        change > share && sweeps < 750 * problem.lifetime(0) && !stop.getAsBoolean();
        sweeps++) {
      change = sweep(problem, values[0], values[0], expected, rule);
    }
    return values;
  }

  /**
   * Returns the largest change, each beside its own value, so that one huge penalty hides no other.
   * An expectation of NaN leaves a value as it is.
   */
  private static double sweep(
      Problem problem, double[][] later, double[][] now, double[] expected, Rule rule) {
    double change = 0;
    double share = 1 / problem.lifetime(0);
    for (int action = 0; action < now.length; action++) {
      rule.expect(action, later, expected);
      for (int s = 0; s < problem.size; s++) {
        double value = problem.rewards[action][s] + problem.discount * expected[s];
        if (!Double.isNaN(value)) {
          change =
              Math.max(
                  change,
                  Math.abs(value - now[action][s])
                      / (share * Math.abs(value) + problem.finestReward));
          now[action][s] = value;
        }
      }
    }
    return change;
  }
}

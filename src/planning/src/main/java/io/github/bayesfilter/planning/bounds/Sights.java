package io.github.bayesfilter.planning.bounds;

import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.internal.Limits;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;

/** What can be observed in each state after one action, as compressed rows. */
public final class Sights {
  final int kinds;
  final int[] starts;
  final int[] observations;
  final double[] probabilities;

  /**
   * Reads the likelihoods of each of some observations.
   *
   * @throws IllegalArgumentException naming a state whose observations do not sum to 1
   */
  public Sights(StateSpace<?> states, Object action, int kinds, IntFunction<Weights> likelihoods) {
    this.kinds = kinds;
    int size = states.size();
    Limits.requireAtMost(
        (long) size * kinds, Limits.ENTRIES, "states times observations for a solver");
    starts = new int[size + 1];
    double[] sums = new double[size];
    for (int z = 0; z < kinds; z++) {
      Weights column = likelihoods.apply(z);
      for (int s = 0; s < size; s++) {
        double p = column.get(s);
        sums[s] += p;
        starts[s + 1] += p > 0 ? 1 : 0;
      }
    }
    for (int s = 0; s < size; s++) {
      if (!Checks.isOne(sums[s])) {
        throw Checks.badSum(
            "Observations in state " + states.get(s) + " after action " + action, sums[s]);
      }
      starts[s + 1] += starts[s];
    }
    observations = new int[starts[size]];
    probabilities = new double[starts[size]];
    int[] next = starts.clone();
    for (int z = 0; z < kinds; z++) {
      Weights column = likelihoods.apply(z);
      for (int s = 0; s < size; s++) {
        double p = column.get(s);
        if (p > 0) {
          observations[next[s]] = z;
          probabilities[next[s]++] = p / sums[s];
        }
      }
    }
  }

  int draw(int state, RandomGenerator random) {
    double[] row = Arrays.copyOfRange(probabilities, starts[state], starts[state + 1]);
    return observations[starts[state] + Weights.draw(row, row.length, 1, random)];
  }
}

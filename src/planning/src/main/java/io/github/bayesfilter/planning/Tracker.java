package io.github.bayesfilter.planning;

import io.github.bayesfilter.BayesFilter;
import io.github.bayesfilter.StateSpace;
import java.util.random.RandomGenerator;

/**
 * The belief of an online planner: it follows an episode, and can be drawn from.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 * @param <Z> the type of observations
 */
public interface Tracker<S, A, Z> {
  /** Draws a state from the belief. */
  S sample(RandomGenerator random);

  /** Takes a step that did not end the episode. */
  void update(A action, Z observation);

  /**
   * Returns an exact belief, which steps a filter that nothing else may step. Its update throws
   * {@link io.github.bayesfilter.ImpossibleObservationException} as the filter's does.
   */
  static <S, A, Z> Tracker<S, A, Z> exact(BayesFilter<S, A, Z> filter) {
    return new Tracker<>() {
      private final StateSpace<S> states = filter.states();
      private double[] sums = cumulative();

      private double[] cumulative() {
        double[] p = filter.belief().probabilities();
        for (int i = 1; i < p.length; i++) {
          p[i] += p[i - 1];
        }
        return p;
      }

      @Override
      public S sample(RandomGenerator random) {
        double target = (1 - random.nextDouble()) * sums[sums.length - 1];
        int low = 0;
        for (int high = sums.length - 1; low < high; ) {
          int middle = (low + high) >>> 1;
          low = sums[middle] < target ? middle + 1 : low;
          high = sums[middle] < target ? high : middle;
        }
        return states.get(low);
      }

      @Override
      public void update(A action, Z observation) {
        filter.update(action, observation);
        sums = cumulative();
      }
    };
  }
}

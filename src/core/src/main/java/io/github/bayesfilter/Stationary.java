package io.github.bayesfilter;

import io.github.bayesfilter.engine.StateReduction;
import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.engine.Transitions;
import io.github.bayesfilter.internal.Limits;
import java.util.BitSet;

/** Finds out whether a chain has exactly one stationary distribution, and then solves for it. */
final class Stationary {
  private static final int MAX_STATES = 4096;

  private Stationary() {}

  static <S, A> Belief<S> of(StateSpace<S> states, Transitions<A> model, A action) {
    Limits.requireAtMost(states.size(), MAX_STATES, "states for a stationary distribution");
    Transition transition = model.of(action);
    // The distribution is unique if all states lead to one. If any state is such a root, then so is
    // the one from which the last backward search had to start.
    BitSet seen = new BitSet();
    int root = 0;
    for (int state = 0; state < states.size(); state = seen.nextClearBit(state)) {
      root = state;
      markAncestors(transition, root, seen);
    }
    seen.clear();
    markAncestors(transition, root, seen);
    if (seen.cardinality() < states.size()) {
      throw new IllegalArgumentException(
          "The stationary distribution is not unique: states %s and %s never lead to each other"
              .formatted(states.get(seen.nextClearBit(0)), states.get(root)));
    }
    return new Belief<>(states, StateReduction.stationary(transition, root));
  }

  private static void markAncestors(Transition transition, int start, BitSet seen) {
    int[] queue = new int[transition.size()];
    int[] sources = new int[transition.size()];
    double[] unused = new double[transition.size()];
    queue[0] = start;
    seen.set(start);
    int end = 1;
    for (int head = 0; head < end; head++) {
      for (int k = transition.predecessors(queue[head], sources, unused) - 1; k >= 0; k--) {
        if (!seen.get(sources[k])) {
          seen.set(sources[k]);
          queue[end++] = sources[k];
        }
      }
    }
  }
}

package io.github.bayesfilter.learning;

import io.github.bayesfilter.MarkovChain;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.TransitionModel;
import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.engine.Transitions;
import io.github.bayesfilter.engine.Workspace;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * The transition tables being learned: the moves that the start allows, and their probabilities.
 */
final class Moves<S, A> {
  final StateSpace<A> actions;

  /** Both by action and state, in ascending order of target. */
  final int[][][] targets;

  final double[][][] probabilities;
  private final StateSpace<S> states;
  private final boolean hasActions;
  private final BiPredicate<? super S, ? super A> held;

  Moves(StateSpace<S> states, TransitionModel<S, A> start, BiPredicate<? super S, ? super A> held) {
    if (start.actions().isEmpty()) {
      throw new IllegalArgumentException(
          "Only transitions over listed actions can be learned; tabulate them, or hold them");
    }
    this.states = states;
    this.held = held;
    actions = StateSpace.of(start.actions());
    hasActions = start.hasActions();
    targets = new int[actions.size()][states.size()][];
    probabilities = new double[actions.size()][states.size()][];
    Transitions<A> bound = start.bind(states);
    Workspace room = new Workspace(states.size());
    double[] row = new double[states.size()];
    for (int a = 0; a < actions.size(); a++) {
      Transition transition = bound.of(actions.get(a));
      for (int from = 0; from < states.size(); from++) {
        int count = transition.successors(from, room.states(), room.probabilities());
        for (int k = 0; k < count; k++) {
          row[room.states()[k]] = room.probabilities()[k];
        }
        targets[a][from] = Arrays.stream(room.states(), 0, count).sorted().toArray();
        probabilities[a][from] =
            Arrays.stream(targets[a][from]).mapToDouble(to -> row[to]).toArray();
      }
    }
  }

  private Moves(Moves<S, A> source, double[][][] probabilities) {
    states = source.states;
    held = source.held;
    actions = source.actions;
    hasActions = source.hasActions;
    targets = source.targets;
    this.probabilities = probabilities;
  }

  private boolean isFree(int action, int from) {
    return !held.test(states.get(from), actions.get(action));
  }

  private Moves<S, A> with(BiFunction<Integer, Integer, double[]> row) {
    double[][][] rows = new double[actions.size()][states.size()][];
    for (int a = 0; a < rows.length; a++) {
      for (int from = 0; from < states.size(); from++) {
        rows[a][from] = isFree(a, from) ? row.apply(a, from) : probabilities[a][from];
      }
    }
    return new Moves<>(this, rows);
  }

  Moves<S, A> fit(double[][][] counts, double pseudocount) {
    return with((a, from) -> Shares.fit(probabilities[a][from], counts[a][from], pseudocount));
  }

  Moves<S, A> scatter(RandomGenerator random) {
    return with((a, from) -> Shares.scatter(probabilities[a][from], random));
  }

  double[][] freeRows() {
    return IntStream.range(0, actions.size())
        .boxed()
        .flatMap(a ->
            IntStream.range(0, states.size())
                .filter(from -> isFree(a, from))
                .mapToObj(from -> probabilities[a][from]))
        .toArray(double[][]::new);
  }

  @SuppressWarnings("unchecked") // A model without actions has NoAction for A.
  TransitionModel<S, A> model() {
    TransitionModel<S, A> table =
        TransitionModel.fromSuccessors(
            states,
            actions.asList(),
            (from, action, to) -> {
              int[] listed = targets[actions.indexOf(action)][states.indexOf(from)];
              double[] row = probabilities[actions.indexOf(action)][states.indexOf(from)];
              for (int k = 0; k < row.length; k++) {
                to.accept(states.get(listed[k]), row[k]);
              }
            });
    return hasActions ? table : (TransitionModel<S, A>) MarkovChain.of(table, actions.get(0));
  }
}

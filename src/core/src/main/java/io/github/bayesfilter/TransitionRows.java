package io.github.bayesfilter;

import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.engine.Transitions;
import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.internal.Limits;
import io.github.bayesfilter.internal.matrix.TransitionBuilder;
import java.util.Objects;
import java.util.function.Supplier;

/** Reads users' transition models row by row, checks the rows, and builds matrices of them. */
final class TransitionRows {
  private TransitionRows() {}

  /** Fills in the row of one state. */
  @FunctionalInterface
  private interface Source {
    void read(int from, double[] row);
  }

  static <S, A> Transition tabulate(
      StateSpace<S> states, A action, TransitionModel<S, A> model, boolean weights) {
    requirePairwise(states);
    TransitionBuilder builder = TransitionBuilder.forTable(states.size());
    return read(states, action, source(states, action, model), weights, builder);
  }

  static <S, A> Transitions<A> atEachStep(StateSpace<S> states, TransitionModel<S, A> model) {
    requirePairwise(states);
    TransitionBuilder builder = TransitionBuilder.forOneStep(states.size());
    return action -> {
      Objects.requireNonNull(action, "action");
      builder.clear();
      return read(states, action, source(states, action, model), false, builder);
    };
  }

  static Transition copy(StateSpace<?> states, Object action, double[][] matrix) {
    int size = states.size();
    Checks.requireLength(matrix.length, size, "Transition matrix" + under(action), "state");
    Source source =
        (from, row) -> {
          Checks.requireLength(matrix[from].length, size, name(states.get(from), action), "state");
          System.arraycopy(matrix[from], 0, row, 0, size);
        };
    return read(states, action, source, false, TransitionBuilder.forTable(size));
  }

  static <S, A> Transition list(StateSpace<S> states, A action, Successors<S, A> model) {
    TransitionBuilder builder = TransitionBuilder.forTable(states.size());
    SuccessorRow<S> row = new SuccessorRow<>(states);
    for (S from : states) {
      Supplier<String> what = () -> name(from, action);
      row.read(to -> model.list(from, action, to), what);
      double anywhere = model.anywhere(from, action);
      if (!Checks.isWeight(anywhere)) {
        throw Checks.badWeight(what.get(), "anywhere", anywhere);
      }
      double sum = anywhere + Checks.sumOfWeights(row.values, row.count, what, k -> k);
      if (!Checks.isOne(sum)) {
        throw Checks.badSum(what.get(), sum);
      }
      for (int k = 0; k < row.count; k++) {
        row.values[k] /= sum;
      }
      builder.addRow(row.targets, row.values, row.count, anywhere / sum / states.size());
    }
    return builder.build();
  }

  static void requirePairwise(StateSpace<?> states) {
    Limits.requireAtMost(
        states.size(), Limits.PAIRWISE_STATES, "states for a model that is read pair by pair");
  }

  private static <S, A> Source source(StateSpace<S> states, A action, TransitionModel<S, A> model) {
    return (from, row) -> {
      S state = states.get(from);
      for (int to = 0; to < row.length; to++) {
        row[to] = model.probability(state, action, states.get(to));
      }
    };
  }

  private static Transition read(
      StateSpace<?> states, Object action, Source source, boolean weights, TransitionBuilder into) {
    double[] row = new double[states.size()];
    for (int i = 0; i < row.length; i++) {
      int from = i;
      Supplier<String> what = () -> name(states.get(from), action);
      source.read(from, row);
      if (weights) {
        Checks.normaliseWeights(row, row.length, what, states::get);
      } else {
        Checks.normalise(row, row.length, what, states::get);
      }
      into.addRow(row);
    }
    return into.build();
  }

  static String name(Object from, Object action) {
    return "Transitions from state " + from + under(action);
  }

  private static String under(Object action) {
    return action instanceof NoAction ? "" : " under action " + action;
  }
}

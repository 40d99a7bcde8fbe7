package io.github.bayesfilter;

import io.github.bayesfilter.engine.Rates;
import io.github.bayesfilter.engine.Transitions;
import io.github.bayesfilter.internal.matrix.TransitionBuilder;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.ObjDoubleConsumer;

/** A chain in continuous time, whose action is the time elapsed. */
final class RateModel<S> implements TransitionModel<S, Double> {
  private final StateSpace<S> states;
  private final Rates rates;

  RateModel(StateSpace<S> states, BiConsumer<S, ObjDoubleConsumer<S>> outgoing) {
    this.states = states;
    SuccessorRow<S> row = new SuccessorRow<>(states);
    double[] leaving = new double[states.size()];
    for (int i = 0; i < leaving.length; i++) {
      S from = states.get(i);
      row.read(
          to -> outgoing.accept(from, withoutSelf(from, to)), () -> "Rates from state " + from);
      leaving[i] = Arrays.stream(row.values, 0, row.count).sum();
      if (!Double.isFinite(leaving[i])) {
        throw new IllegalArgumentException("Rates from state " + from + ": their sum overflows");
      }
    }
    double fastest = Arrays.stream(leaving).max().orElseThrow();
    double clock = fastest > 0 ? fastest : 1;
    Successors<S, NoAction> jumps =
        (from, none, to) -> {
          outgoing.accept(from, withoutSelf(from, (state, rate) -> to.accept(state, rate / clock)));
          to.accept(from, (clock - leaving[states.indexOf(from)]) / clock);
        };
    rates =
        new Rates(TransitionRows.list(states, NoAction.NONE, jumps), clock, TransitionBuilder::of);
  }

  /** Drops the diagonal, so that a generator matrix can be given as it is. */
  private ObjDoubleConsumer<S> withoutSelf(S from, ObjDoubleConsumer<S> to) {
    return (state, rate) -> {
      if (!from.equals(state)) {
        to.accept(state, rate);
      }
    };
  }

  @Override
  public double probability(S from, Double time, S to) {
    return rates.bind().of(time).probability(states.indexOf(from), states.indexOf(to));
  }

  @Override
  public Transitions<Double> bind(StateSpace<S> space) {
    states.requireSame(space, "The transition model");
    return rates.bind();
  }

  @Override
  public String toString() {
    return "Rates over states " + states;
  }
}

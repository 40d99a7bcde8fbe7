package io.github.bayesfilter;

import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.engine.Transitions;

/** The chain of one action of a model, which keeps that model's representation. */
record RepeatedAction<S, A>(TransitionModel<S, A> model, A action) implements MarkovChain<S> {
  @Override
  public double probability(S from, S to) {
    return model.probability(from, action, to);
  }

  @Override
  public Transitions<NoAction> bind(StateSpace<S> states) {
    Transitions<A> bound = model.bind(states);
    if (model instanceof TransitionTable) {
      return new TransitionTable.Matrices<>(
          StateSpace.listed(actions(), "action"), new Transition[] {bound.of(action)});
    }
    return none -> bound.of(action);
  }

  @Override
  public String toString() {
    return "MarkovChain of action " + action + " in " + model;
  }
}

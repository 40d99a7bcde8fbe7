package io.github.bayesfilter;

import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.engine.Transitions;
import io.github.bayesfilter.engine.Weights;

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
    return new Transitions<>() {
      @Override
      public Transition of(NoAction none) {
        return bound.of(action);
      }

      @Override
      public Transition of(NoAction none, double[] before, double[] after) {
        return bound.of(action, before, after);
      }

      @Override
      public double[] carry(Weights belief) {
        return bound.carry(belief);
      }
    };
  }

  @Override
  public String toString() {
    return "MarkovChain of action " + action + " in " + model;
  }
}

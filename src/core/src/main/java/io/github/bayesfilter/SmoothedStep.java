package io.github.bayesfilter;

import io.github.bayesfilter.engine.Smoothing;
import io.github.bayesfilter.engine.Steps;
import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.engine.Workspace;
import io.github.bayesfilter.internal.Checks;
import java.util.function.ObjDoubleConsumer;

/**
 * The posterior of one step given a whole sequence. The same object serves every step, so keep its
 * {@link #belief} and not itself. An unknown state gets an {@link IllegalArgumentException}.
 *
 * @param <S> the type of states
 */
public final class SmoothedStep<S> {
  private final StateSpace<S> states;
  private final Steps steps;
  private final Smoothing pass;
  private final Workspace workspace;

  SmoothedStep(StateSpace<S> states, Steps steps, Smoothing pass) {
    this.states = states;
    this.steps = steps;
    this.pass = pass;
    workspace = new Workspace(states.size());
  }

  /** Returns the step's index in the sequence, from 0. */
  public int index() {
    return pass.step();
  }

  /** Returns a snapshot of the posterior. */
  public Belief<S> belief() {
    Weights weights = pass.posteriors().load(pass.row(), new Weights(states.size()));
    return new Belief<>(states, weights.carrying(steps.carry(index())));
  }

  /** Returns the probability of a state, which may round to 0. */
  public double probability(S state) {
    return pass.posteriors().probability(pass.row(), states.indexOf(state));
  }

  /** Returns the natural logarithm of the probability of a state. */
  public double logProbability(S state) {
    return pass.posteriors().logProbability(pass.row(), states.indexOf(state));
  }

  /**
   * Writes the probability of each state to an array.
   *
   * @throws IllegalArgumentException if its length is not the number of states
   */
  public void copyProbabilities(double[] into) {
    Checks.requireLength(into.length, states.size(), "Probabilities", "state");
    pass.posteriors().copyProbabilities(pass.row(), into);
  }

  /** Returns the most likely state; of equally likely ones, the first. */
  public S mostLikely() {
    return states.get(pass.posteriors().mostLikely(pass.row()));
  }

  /** Returns ln p(the observations up to and including this step). */
  public double logLikelihood() {
    return pass.logLikelihood();
  }

  /**
   * Returns whether a move leads to this step, as to all but the first of a model without actions.
   */
  public boolean hasPairs() {
    return pass.transition() != null;
  }

  /**
   * Returns p(the state before was {@code from}, and this one is {@code to} | the whole sequence).
   *
   * @throws IllegalStateException unless the step {@link #hasPairs}
   */
  public double pairProbability(S from, S to) {
    return Math.exp(logPairProbability(from, to));
  }

  /** Returns the natural logarithm of {@link #pairProbability}. */
  public double logPairProbability(S from, S to) {
    int i = states.indexOf(from);
    int j = states.indexOf(to);
    return pass.logPair(i, j, move().logProbability(i, j));
  }

  /** Calls {@code to.accept(state, pairProbability)} for each successor that the motion allows. */
  public void forEachPair(S from, ObjDoubleConsumer<S> to) {
    int i = states.indexOf(from);
    int[] targets = workspace.states();
    double[] moves = workspace.probabilities();
    int count = move().successors(i, targets, moves);
    for (int k = 0; k < count; k++) {
      to.accept(states.get(targets[k]), Math.exp(pass.logPair(i, targets[k], Math.log(moves[k]))));
    }
  }

  private Transition move() {
    Transition transition = pass.transition();
    if (transition == null) {
      throw new IllegalStateException(
          "No state comes before the first step of a model without actions");
    }
    return transition;
  }
}

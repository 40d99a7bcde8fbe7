package io.github.bayesfilter;

import io.github.bayesfilter.engine.Smoothing;
import io.github.bayesfilter.engine.Steps;
import io.github.bayesfilter.engine.Trellis;
import io.github.bayesfilter.engine.Weights;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The posterior of each step's state given a whole sequence. A method throws {@link
 * IndexOutOfBoundsException} for a step outside the sequence, and {@link IllegalArgumentException}
 * for an unknown state. It is immutable.
 *
 * @param <S> the type of states
 */
public final class Smoothed<S> {
  private final StateSpace<S> states;
  private final Trellis posteriors;
  private final int length;
  private final double logLikelihood;
  private final Belief<S> initial;
  private final List<double[]> carries = new ArrayList<>();

  Smoothed(StateSpace<S> states, Steps steps) {
    this.states = states;
    length = steps.length();
    Smoothing pass = Smoothing.whole(steps);
    boolean carrying = length > 0 && steps.carry(0).length > 0;
    while ((!carrying && pass.smoothRun()) || pass.next()) {
      if (carrying) {
        carries.add(steps.carry(pass.step()));
      }
    }
    posteriors = pass.posteriors();
    logLikelihood = pass.logLikelihood();
    initial = new Belief<>(states, pass.initial());
  }

  /** Returns the number of steps. */
  public int length() {
    return length;
  }

  /** Returns ln p(observations | actions). */
  public double logLikelihood() {
    return logLikelihood;
  }

  /**
   * Returns the posterior of the state that the prior describes: before the first action, if any.
   */
  public Belief<S> initial() {
    return initial;
  }

  /** Returns the posterior of a step. */
  public Belief<S> belief(int step) {
    Weights weights = posteriors.load(Objects.checkIndex(step, length), new Weights(states.size()));
    return new Belief<>(states, carries.isEmpty() ? weights : weights.carrying(carries.get(step)));
  }

  /** Returns the probability of a state at a step, which may round to 0. */
  public double probability(int step, S state) {
    return posteriors.probability(Objects.checkIndex(step, length), states.indexOf(state));
  }

  /** Returns the natural logarithm of that probability. */
  public double logProbability(int step, S state) {
    return posteriors.logProbability(Objects.checkIndex(step, length), states.indexOf(state));
  }

  /**
   * Returns the most likely state of one step. Those of all steps need not form a possible path.
   */
  public S mostLikely(int step) {
    return states.get(posteriors.mostLikely(Objects.checkIndex(step, length)));
  }
}

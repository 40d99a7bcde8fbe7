package io.github.bayesfilter.planning;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.planning.bounds.Alpha;
import io.github.bayesfilter.planning.bounds.AlphaGroup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A policy as alpha vectors: each has an action and a value for every state, and at a belief the
 * one with the best mean acts. Under a horizon each step has its own vectors. It is immutable.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Policy<S, A> {
  private final StateSpace<S> states;
  private final List<A> actions;
  private final double sign;
  private final boolean staged;

  /** For each step, or for all of them. */
  private final List<List<AlphaGroup>> stages;

  /**
   * One alpha vector.
   *
   * @param <A> the type of actions
   * @param action what to do where this vector is the best
   * @param values for each state, the reward to maximise; a cost is negated
   */
  public record Vector<A>(A action, double[] values) {}

  Policy(Pomdp<S, A, ?> pomdp, List<List<AlphaGroup>> stages) {
    states = pomdp.states();
    actions = pomdp.actions();
    sign = pomdp.sign();
    staged = pomdp.horizon().isPresent();
    this.stages = stages;
  }

  /**
   * Returns the policy of some vectors, which are copied.
   *
   * @throws IllegalArgumentException if there are none, one does not fit the POMDP or is not
   *     finite, or the POMDP has a horizon
   */
  public static <S, A> Policy<S, A> of(Pomdp<S, A, ?> pomdp, List<Vector<A>> vectors) {
    Checks.requirePositive(vectors.size(), "The number of vectors");
    if (pomdp.horizon().isPresent()) {
      throw new IllegalArgumentException("One set of vectors is no policy under a horizon");
    }
    StateSpace<A> actions = StateSpace.of(pomdp.actions());
    List<Alpha> alphas = new ArrayList<>();
    for (Vector<A> vector : vectors) {
      Checks.requireLength(vector.values.length, pomdp.states().size(), "An alpha vector", "state");
      IntStream.range(0, vector.values.length)
          .forEach(s -> Checks.finiteAt(vector.values[s], pomdp.states().get(s)));
      alphas.add(new Alpha(actions.indexOf(vector.action), vector.values.clone()));
    }
    return new Policy<>(pomdp, List.of(List.of(AlphaGroup.overAll(alphas))));
  }

  /** Returns the action at a belief; under a horizon, that of the first step. */
  public A action(Belief<S> belief) {
    return action(belief, 0);
  }

  /**
   * Returns the action at a belief after some steps, which matter only under a horizon.
   *
   * @throws IllegalArgumentException if the belief is over other states, or the horizon is reached
   */
  public A action(Belief<S> belief, int step) {
    return actions.get(best(belief, step).action());
  }

  /** Returns the best vector's mean at a belief, at the first step: a reward, or a cost. */
  public double value(Belief<S> belief) {
    return sign * best(belief, 0).value();
  }

  private AlphaGroup.Choice best(Belief<S> belief, int step) {
    belief.states().requireSame(states, "The belief");
    double[] p = belief.probabilities();
    return stage(step).stream()
        .map(group -> group.best(p))
        .max(Comparator.comparingDouble(AlphaGroup.Choice::value))
        .orElseThrow();
  }

  private List<AlphaGroup> stage(int step) {
    if (step < 0 || (staged && step >= stages.size())) {
      throw new IllegalArgumentException("Step " + step + " is outside the horizon");
    }
    return stages.get(staged ? step : 0);
  }

  /** Returns whether the vectors depend on the step. */
  public boolean hasHorizon() {
    return staged;
  }

  /** Returns the vectors of a step, each made as the stream reaches it. */
  public Stream<Vector<A>> vectors(int step) {
    return stage(step).stream()
        .flatMap(group ->
            group.alphas().stream()
                .map(alpha ->
                    new Vector<>(actions.get(alpha.action), group.spread(alpha, states.size()))));
  }

  /** Returns the number of vectors. */
  public int size() {
    return stages.stream().flatMap(List::stream).mapToInt(group -> group.alphas().size()).sum();
  }

  /**
   * Returns a new agent at the start of a POMDP.
   *
   * @throws IllegalArgumentException if that is over other states
   */
  public <Z> PolicyAgent<S, A, Z> agent(Pomdp<S, A, Z> pomdp) {
    pomdp.states().requireSame(states, "The POMDP");
    return new PolicyAgent<>(this, pomdp.model().filter());
  }

  @Override
  public String toString() {
    return "Policy of " + size() + " vectors";
  }
}

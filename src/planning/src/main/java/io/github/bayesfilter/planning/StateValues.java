package io.github.bayesfilter.planning;

import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.planning.bounds.Alpha;
import io.github.bayesfilter.planning.bounds.AlphaGroup;
import io.github.bayesfilter.planning.bounds.ValueIteration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The solution of a POMDP as if its states were seen, by value iteration. It is immutable. Under a
 * horizon the methods describe the first step, and {@link #qmdp} serves all of them.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class StateValues<S, A> {
  private final Pomdp<S, A, ?> pomdp;

  /** By step, action and state. */
  private final double[][][] q;

  private StateValues(Pomdp<S, A, ?> pomdp, double[][][] q) {
    this.pomdp = pomdp;
    this.q = q;
  }

  /**
   * Iterates {@code Q(s, a) = R(s, a) + discount E max Q(s', a')} until each value has settled to
   * ten digits.
   *
   * @throws IllegalArgumentException if there are no rewards, or no horizon and no discount below 1
   */
  public static <S, A> StateValues<S, A> solve(Pomdp<S, A, ?> pomdp) {
    return new StateValues<>(pomdp, ValueIteration.seen(pomdp.problem(), () -> false));
  }

  /** Returns the expected return from a state under the best policy. */
  public double value(S state) {
    return value(state, action(state));
  }

  /** Returns the same after a given first action. */
  public double value(S state, A action) {
    return pomdp.sign()
        * q[0][StateSpace.of(pomdp.actions()).indexOf(action)][pomdp.states().indexOf(state)];
  }

  /** Returns the best action in a state. */
  public A action(S state) {
    return pomdp.actions().get(ValueIteration.bestAction(q[0], pomdp.states().indexOf(state)));
  }

  /**
   * Returns the QMDP policy, which takes the action with the best mean of these values. It never
   * acts only to learn, and its values are optimistic.
   */
  public Policy<S, A> qmdp() {
    int size = pomdp.states().size();
    return new Policy<>(
        pomdp,
        Arrays.stream(q)
            .map(stage ->
                List.of(
                    AlphaGroup.overAll(
                        IntStream.range(0, stage.length)
                            .mapToObj(a -> new Alpha(a, Arrays.copyOf(stage[a], size)))
                            .toList())))
            .toList());
  }
}

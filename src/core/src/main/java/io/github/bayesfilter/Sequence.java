package io.github.bayesfilter;

import io.github.bayesfilter.internal.Checks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A whole log: for each step an action and the observation after it, which is null where it is
 * missing. Steps are indexed from 0. Lists with random access are not copied, so that they may
 * compute their elements; they must not change while the sequence is in use.
 *
 * @param <A> the type of actions
 * @param <Z> the type of observations
 */
public final class Sequence<A, Z> {
  private final int length;
  private final List<A> actions;
  private final IntFunction<? extends @Nullable Z> observations;

  private Sequence(List<A> actions, IntFunction<? extends @Nullable Z> observations) {
    length = actions.size();
    this.actions = actions instanceof RandomAccess ? actions : new ArrayList<>(actions);
    this.observations = observations;
  }

  /** Returns the log of a model without actions. */
  public static <Z> Sequence<NoAction, Z> of(List<? extends @Nullable Z> observations) {
    return of(Collections.nCopies(observations.size(), NoAction.NONE), observations);
  }

  /**
   * Returns the log of a model with actions.
   *
   * @throws IllegalArgumentException if the lists differ in length
   */
  public static <A, Z> Sequence<A, Z> of(
      List<A> actions, List<? extends @Nullable Z> observations) {
    Checks.requireLength(actions.size(), observations.size(), "Actions", "observation");
    List<? extends @Nullable Z> list =
        observations instanceof RandomAccess
            ? observations
            : new ArrayList<@Nullable Z>(observations);
    return new Sequence<A, Z>(actions, list::get);
  }

  /**
   * Returns a log without actions whose observations come from a function of the step, such as a
   * look-up in an array of primitives.
   *
   * @throws IllegalArgumentException if the length is negative
   */
  public static <Z> Sequence<NoAction, Z> computed(
      int length, IntFunction<? extends @Nullable Z> observation) {
    Checks.requireNotNegative(length, "The length");
    return new Sequence<>(Collections.nCopies(length, NoAction.NONE), observation);
  }

  /** Returns the number of steps. */
  public int length() {
    return length;
  }

  /** Returns the action that leads to a step. */
  public A action(int step) {
    A action = actions.get(step);
    if (action == null) {
      throw new IllegalArgumentException("The action is null; only an observation can be missing");
    }
    return action;
  }

  /** Returns the observation of a step, or null. */
  public @Nullable Z observation(int step) {
    return observations.apply(Objects.checkIndex(step, length));
  }

  @Override
  public String toString() {
    return "Sequence of " + length() + " steps";
  }
}

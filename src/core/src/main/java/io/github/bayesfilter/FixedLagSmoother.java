package io.github.bayesfilter;

import io.github.bayesfilter.engine.Backward;
import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.internal.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A filter that also knows better about the recent past: p(state {@code lag} steps ago | all steps
 * so far). An update costs a filter step, and the first query after it one product for each step of
 * lag. A failed call changes nothing. It belongs to one thread.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 * @param <Z> the type of observations
 */
public final class FixedLagSmoother<S, A, Z> {
  private final BayesFilter<S, A, Z> filter;
  private final int lag;
  private final List<Step<A>> ring = new ArrayList<>();
  private final Backward backward;
  private final Weights posterior;
  private final double[] unused;

  /** How many steps back {@link #posterior} is, or -1 if it is out of date. */
  private int known = -1;

  /** What going back through a step needs. The observation may have been a reused array. */
  private static final class Step<A> {
    final Weights filtered;
    final Weights likelihoods;
    final double[] carry;
    boolean observed;
    @Nullable A action;

    Step(int size, double[] carry) {
      filtered = new Weights(size);
      likelihoods = new Weights(size);
      this.carry = carry.clone();
    }
  }

  FixedLagSmoother(BayesFilter<S, A, Z> filter, int lag) {
    Checks.requireNotNegative(lag, "lag");
    int size = filter.states.size();
    Limits.requireMemory((lag + 1L) * (16L * size + 400), "the steps of the lag");
    this.filter = filter;
    this.lag = lag;
    backward = new Backward(size, filter.forward.workspace());
    posterior = new Weights(size);
    unused = filter.carry.clone();
    Limits.build(
        "the steps of the lag",
        () ->
            ring.addAll(Stream.generate(() -> new Step<A>(size, unused)).limit(lag + 1L).toList()));
  }

  /**
   * Takes a step as {@link Filter#update} does; a {@link MarkovChain} takes {@link NoAction#NONE}.
   *
   * @throws ImpossibleObservationException if the observation has probability zero
   * @throws IllegalArgumentException if an argument is unknown or a model invalid
   */
  public void update(A action, @Nullable Z observation) {
    if (!tryUpdate(action, observation)) {
      throw filter.impossibleNext(Objects.requireNonNull(observation));
    }
  }

  /** Like {@link #update}, but returns false for an impossible observation. */
  public boolean tryUpdate(A action, @Nullable Z observation) {
    Transition transition = filter.isAtFirstObservation() ? null : filter.transition(action);
    Weights likelihoods =
        observation == null ? null : filter.likelihoods(filter.sensorAfter(action), observation);
    if (!(transition == null
        ? filter.weigh(likelihoods)
        : filter.advance(transition, likelihoods))) {
      return false;
    }
    filter.remember(action);
    Step<A> step = stepsAgo(0);
    step.filtered.copyFrom(filter.forward.belief());
    step.observed = likelihoods != null;
    if (likelihoods != null) {
      step.likelihoods.copyFrom(likelihoods);
    }
    step.action = action;
    System.arraycopy(filter.carry, 0, step.carry, 0, unused.length);
    known = -1;
    return true;
  }

  /** Returns the number of steps taken. */
  public long steps() {
    return filter.steps();
  }

  /** Returns ln p(all observations so far). */
  public double logLikelihood() {
    return filter.logLikelihood();
  }

  /** Returns whether there is a step {@code lag} steps before the latest. */
  public boolean isReady() {
    return steps() > lag;
  }

  /**
   * Returns the posterior of the step {@code lag} steps before the latest.
   *
   * @throws IllegalStateException until it {@link #isReady}
   */
  public Belief<S> belief() {
    return belief(lag);
  }

  /**
   * Returns the posterior of a more recent step, such as those left over at the end of a log.
   *
   * @param stepsAgo from 0, for the filter's own belief, up to the lag
   * @throws IllegalArgumentException if that is outside this range
   * @throws IllegalStateException if there is no such step yet
   */
  public Belief<S> belief(int stepsAgo) {
    return new Belief<>(
        filter.states, smooth(stepsAgo).copy().carrying(stepsAgo(stepsAgo).carry.clone()));
  }

  /** Returns one probability of {@link #belief()}, without a snapshot. */
  public double probability(S state) {
    return smooth(lag).probability(filter.states.indexOf(state));
  }

  /** Returns the most likely state of {@link #belief()}, without a snapshot. */
  public S mostLikely() {
    return filter.states.get(smooth(lag).mostLikely());
  }

  private Step<A> stepsAgo(int count) {
    return ring.get((int) ((steps() - count) % ring.size()));
  }

  private Weights smooth(int count) {
    if (count < 0 || count > lag) {
      throw new IllegalArgumentException("stepsAgo is " + count + "; expected 0 to " + lag);
    }
    if (steps() <= count) {
      throw new IllegalStateException(
          "After " + steps() + " steps there is none " + count + " before the latest");
    }
    if (known != count) {
      backward.start(likelihoods(0, count));
      for (int ago = 0; ago < count; ago++) {
        A action = Objects.requireNonNull(stepsAgo(ago).action);
        backward.step(
            filter.transitions.of(action, stepsAgo(ago + 1).carry, unused),
            likelihoods(ago + 1, count));
      }
      posterior.setProduct(stepsAgo(count).filtered, backward.message());
      known = count;
    }
    return posterior;
  }

  /** The observation of the step asked for is already in its filtered belief. */
  private @Nullable Weights likelihoods(int ago, int askedFor) {
    return ago < askedFor && stepsAgo(ago).observed ? stepsAgo(ago).likelihoods : null;
  }
}

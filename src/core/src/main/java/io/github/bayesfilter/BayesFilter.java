package io.github.bayesfilter;

import io.github.bayesfilter.engine.BadWeightException;
import io.github.bayesfilter.engine.Forward;
import io.github.bayesfilter.engine.LogProduct;
import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.engine.Transitions;
import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.engine.Workspace;
import io.github.bayesfilter.internal.Checks;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The exact Bayes filter over a finite state space; {@link Filter} gives the recursion. No state
 * that is possible is ever lost to underflow. With tables, a step allocates nothing once warm.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 * @param <Z> the type of observations
 */
public sealed class BayesFilter<S, A, Z> implements Filter<A, Z> permits HmmFilter {
  final StateSpace<S> states;
  final Transitions<A> transitions;
  final List<A> listedActions;
  final Forward forward;
  final Weights scratch;

  /** The sensor, or null if it depends on the action. */
  final @Nullable MeasurementModel<S, Z> fixedSensor;

  private final Function<? super A, ? extends MeasurementModel<S, Z>> sensorOfAction;
  private final Belief<S> prior;
  private final TransitionModel<S, A> motion;

  /** The step that the prior describes: 0, or 1 in a model without actions. */
  private final int priorStep;

  /** Whether a step leaves more behind than its belief. */
  final boolean remembers;

  /** What the motion has left over, and the same after the step in progress, which sensors see. */
  final double[] carry;

  final double[] pending;
  long steps;

  /**
   * Kept only if the filter {@link #remembers}, since storing a reference slows the smallest steps.
   */
  @Nullable A lastAction;

  private BayesFilter(
      Belief<S> prior,
      TransitionModel<S, A> motion,
      @Nullable MeasurementModel<S, Z> fixedSensor,
      Function<? super A, ? extends MeasurementModel<S, Z>> sensorOfAction,
      Workspace workspace) {
    this.prior = prior;
    this.motion = motion;
    this.fixedSensor = fixedSensor;
    this.sensorOfAction = sensorOfAction;
    states = prior.states();
    transitions = motion.bind(states);
    listedActions = motion.actions();
    priorStep = motion.hasActions() ? 0 : 1;
    forward = new Forward(prior.weights(), workspace);
    carry = transitions.carry(prior.weights());
    pending = carry.clone();
    scratch = new Weights(states.size()).carrying(pending);
    remembers = fixedSensor == null || carry.length > 0;
  }

  BayesFilter(Belief<S> prior, TransitionModel<S, A> motion, MeasurementModel<S, Z> sensor) {
    this(prior, motion, sensor, action -> sensor, new Workspace(prior.states().size()));
    sensor.requireStates(states);
  }

  BayesFilter(BayesFilter<S, A, Z> source) {
    this(
        source.prior,
        source.motion,
        source.fixedSensor,
        source.sensorOfAction,
        source.forward.workspace().copy());
    forward.copyFrom(source.forward);
    System.arraycopy(source.carry, 0, carry, 0, carry.length);
    steps = source.steps;
    lastAction = source.lastAction;
  }

  /**
   * Returns a filter that starts from a prior.
   *
   * @throws IllegalArgumentException if a model is over other states than the prior
   */
  public static <S, A, Z> BayesFilter<S, A, Z> of(
      Belief<S> prior, TransitionModel<S, A> motion, MeasurementModel<S, Z> sensor) {
    return new BayesFilter<>(prior, motion, sensor);
  }

  /**
   * Returns a filter whose sensor depends on the last action: p(z | x, u). It throws {@link
   * IllegalStateException} if asked to correct before any action.
   *
   * @param sensor is called at each correction, so it should return models made beforehand
   * @throws IllegalArgumentException if the motion is over other states than the prior
   */
  public static <S, A, Z> BayesFilter<S, A, Z> withActionSensor(
      Belief<S> prior,
      TransitionModel<S, A> motion,
      Function<? super A, ? extends MeasurementModel<S, Z>> sensor) {
    Objects.requireNonNull(sensor, "sensor");
    return new BayesFilter<>(prior, motion, null, sensor, new Workspace(prior.states().size()));
  }

  @Override
  public void predict(A action) {
    forward.predict(transition(action));
    steps++;
    remember(action);
  }

  @Override
  public void correct(@Nullable Z observation) {
    if (!tryCorrect(observation)) {
      throw impossibleNow(Objects.requireNonNull(observation));
    }
  }

  /**
   * Weighs the belief by a further sensor, independent of the others given the state. To apply
   * several sensors all or none, join them with {@link MeasurementModel#and}.
   *
   * @throws ImpossibleObservationException if the observation has probability zero
   * @throws IllegalArgumentException if the observation is unknown or the model invalid
   */
  public <Y> void correct(MeasurementModel<S, Y> sensor, @Nullable Y observation) {
    if (!tryCorrect(sensor, observation)) {
      throw impossibleNow(Objects.requireNonNull(observation));
    }
  }

  @Override
  public boolean tryCorrect(@Nullable Z observation) {
    return observation == null ? weigh(null) : weigh(sensorAfter(lastAction), observation);
  }

  /** Like {@link #correct(MeasurementModel, Object)}, but returns false if it is impossible. */
  public <Y> boolean tryCorrect(MeasurementModel<S, Y> sensor, @Nullable Y observation) {
    sensor.requireStates(states);
    return observation == null ? weigh(null) : weigh(sensor, observation);
  }

  @Override
  public void update(A action, @Nullable Z observation) {
    if (!tryUpdate(action, observation)) {
      throw impossibleNext(Objects.requireNonNull(observation));
    }
  }

  @Override
  public boolean tryUpdate(A action, @Nullable Z observation) {
    if (isAtFirstObservation()) {
      return tryCorrect(observation);
    }
    Transition transition = transition(action);
    Weights likelihoods =
        observation == null ? null : likelihoods(sensorAfter(action), observation);
    if (!advance(transition, likelihoods)) {
      return false;
    }
    remember(action);
    return true;
  }

  /** Returns the states. */
  public StateSpace<S> states() {
    return states;
  }

  /** Returns a snapshot of the belief. */
  public Belief<S> belief() {
    return new Belief<>(states, forward.belief().copy().carrying(carry.clone()));
  }

  /** Returns the belief of this step before its corrections. */
  public Belief<S> predicted() {
    return new Belief<>(states, forward.copyOfPredicted().carrying(carry.clone()));
  }

  /**
   * Returns the probability of one state, without a snapshot.
   *
   * @throws IllegalArgumentException if the state is unknown
   */
  public double probability(S state) {
    return forward.belief().probability(states.indexOf(state));
  }

  /**
   * Returns the natural logarithm of the probability of one state, without a snapshot.
   *
   * @throws IllegalArgumentException if the state is unknown
   */
  public double logProbability(S state) {
    return forward.belief().logProbability(states.indexOf(state));
  }

  /** Returns the most likely state, without a snapshot; of equally likely ones, the first. */
  public S mostLikely() {
    return states.get(forward.belief().mostLikely());
  }

  @Override
  public long steps() {
    return steps;
  }

  @Override
  public double logEvidence() {
    return forward.logEvidence();
  }

  @Override
  public double logLikelihood() {
    return forward.logLikelihood().log();
  }

  /** Returns the belief after updates with these actions and no observation. The filter stays. */
  public Belief<S> forecast(List<? extends A> actions) {
    BayesFilter<S, A, Z> future = copy();
    actions.forEach(action -> future.update(action, null));
    return future.belief();
  }

  /**
   * Returns the belief after repeating an action with no observation. The filter stays.
   *
   * @throws IllegalArgumentException if the number of steps is negative
   */
  public Belief<S> forecast(A action, int stepsAhead) {
    Checks.requireNotNegative(stepsAhead, "stepsAhead");
    return forecast(Collections.nCopies(stepsAhead, action));
  }

  /**
   * Returns ln p(observations | actions, all so far), which is negative infinity if they are
   * impossible. The filter stays.
   *
   * @throws IllegalArgumentException if the lists differ in length
   */
  public double score(List<? extends A> actions, List<? extends @Nullable Z> observations) {
    Checks.requireLength(actions.size(), observations.size(), "Actions", "observation");
    BayesFilter<S, A, Z> future = copy();
    future.forward.restart(forward.belief(), new LogProduct());
    Iterator<? extends A> action = actions.iterator();
    for (Z observation : observations) {
      if (!future.tryUpdate(action.next(), observation)) {
        return Double.NEGATIVE_INFINITY;
      }
    }
    return future.logLikelihood();
  }

  /** Returns an independent filter in the same condition, which shares the models. */
  public BayesFilter<S, A, Z> copy() {
    return new BayesFilter<>(this);
  }

  /** Goes back to the prior, with no steps and a log-likelihood of 0. */
  public void reset() {
    restart(prior, new LogProduct(), 0, null);
  }

  /** Returns all that the filter knows, to {@linkplain #resume(Checkpoint) resume} from. */
  public Checkpoint<S, A> checkpoint() {
    return new Checkpoint<>(this, lastAction);
  }

  /**
   * Carries on from a checkpoint, which may come from a filter with other models, such as those
   * before retraining. Its states may be in another order.
   *
   * @throws IllegalArgumentException if the checkpoint is over other states
   */
  public void resume(Checkpoint<S, A> checkpoint) {
    Weights predicted = checkpoint.predicted.over(states).weights();
    restart(checkpoint.belief(), checkpoint.totals, checkpoint.steps(), checkpoint.lastAction);
    forward.restoreStep(predicted, checkpoint.logEvidence);
  }

  /**
   * Carries on from the belief after some earlier observation, with a log-likelihood of 0. Unlike a
   * prior, that belief is behind the next observation, so the next update always predicts.
   *
   * @throws IllegalArgumentException if the belief is over other states
   */
  public void resume(Belief<S> belief) {
    restart(belief, new LogProduct(), priorStep, null);
  }

  private void restart(Belief<S> belief, LogProduct totals, long stepsSoFar, @Nullable A action) {
    forward.restart(belief.over(states).weights(), totals);
    System.arraycopy(transitions.carry(belief.weights()), 0, carry, 0, carry.length);
    steps = stepsSoFar;
    lastAction = action;
  }

  /**
   * Shares the steps of large tables between this thread and tasks of an executor, with the same
   * results to the bit. A task waits up to 0.2 ms for the next step before it ends. A busy or
   * closed executor only costs speed.
   *
   * @param threads how many threads work on a step, this one included
   * @throws IllegalArgumentException if {@code threads} is not between 1 and 1,024
   */
  public void useExecutor(Executor executor, int threads) {
    forward.workspace().useExecutor(executor, threads);
  }

  /** Returns a view of this filter that takes indices and arrays. */
  public IndexedFilter indexed() {
    return new IndexedFilter(this);
  }

  @Override
  public String toString() {
    return "step " + steps + ": " + belief();
  }

  /** Takes a whole step, whose observation may be missing. */
  final boolean advance(Transition transition, @Nullable Weights likelihoods) {
    if (likelihoods == null) {
      forward.predict(transition);
    } else if (!forward.update(transition, likelihoods)) {
      return false;
    }
    steps++;
    return true;
  }

  /** Whether the model has no actions, and the prior is still waiting for its observation. */
  final boolean isAtFirstObservation() {
    return steps < priorStep;
  }

  final boolean weigh(@Nullable Weights likelihoods) {
    if (likelihoods != null && !forward.correct(likelihoods)) {
      return false;
    }
    steps = Math.max(steps, priorStep);
    return true;
  }

  private <Y> boolean weigh(MeasurementModel<S, Y> sensor, Y observation) {
    System.arraycopy(carry, 0, pending, 0, carry.length);
    return weigh(likelihoods(sensor, observation));
  }

  final Transition transition(A action) {
    return remembers ? transitions.of(action, carry, pending) : transitions.of(action);
  }

  final ImpossibleObservationException impossibleNow(Object observation) {
    return new ImpossibleObservationException(observation, Math.max(steps, priorStep));
  }

  final ImpossibleObservationException impossibleNext(Object observation) {
    return new ImpossibleObservationException(observation, steps + 1);
  }

  final void remember(A action) {
    if (remembers) {
      System.arraycopy(pending, 0, carry, 0, carry.length);
      lastAction = action;
    }
  }

  final MeasurementModel<S, Z> currentSensor() {
    return sensorAfter(lastAction);
  }

  final MeasurementModel<S, Z> sensorAfter(@Nullable A action) {
    if (fixedSensor != null) {
      return fixedSensor;
    }
    if (action == null) {
      throw new IllegalStateException("The sensor depends on the action, and none has been taken");
    }
    MeasurementModel<S, Z> sensor = sensorOfAction.apply(action);
    if (sensor == null) {
      throw new IllegalArgumentException("There is no sensor for action " + action);
    }
    sensor.requireStates(states);
    return sensor;
  }

  final <Y> Weights likelihoods(MeasurementModel<S, Y> sensor, Y observation) {
    try {
      return sensor.likelihoods(states, observation, scratch);
    } catch (BadWeightException e) {
      String text = Checks.describe(observation);
      throw e.in("Likelihoods of observation " + text, "state " + states.get(e.index()));
    }
  }
}

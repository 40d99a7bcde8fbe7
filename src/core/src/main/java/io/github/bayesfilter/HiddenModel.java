package io.github.bayesfilter;

import io.github.bayesfilter.engine.Forward;
import io.github.bayesfilter.engine.PathSampling;
import io.github.bayesfilter.engine.Smoothing;
import io.github.bayesfilter.engine.Steps;
import io.github.bayesfilter.engine.Viterbi;
import io.github.bayesfilter.engine.Workspace;
import io.github.bayesfilter.internal.Checks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A prior, a motion and a sensor together, and the questions that they answer about whole
 * sequences. It is immutable, and keeps the guarantees of {@link BayesFilter}.
 *
 * <p>These methods read a step more than once and in any order, so a bare lambda must depend only
 * on its arguments; put the time into the action. Each throws {@link IllegalArgumentException},
 * naming the index, for an unknown action or observation or an invalid model.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 * @param <Z> the type of observations
 */
public final class HiddenModel<S, A, Z> {
  private final Belief<S> prior;
  private final TransitionModel<S, A> motion;
  private final @Nullable MeasurementModel<S, Z> fixedSensor;
  private final Function<? super A, ? extends MeasurementModel<S, Z>> sensorOfAction;

  private HiddenModel(
      Belief<S> prior,
      TransitionModel<S, A> motion,
      @Nullable MeasurementModel<S, Z> fixedSensor,
      Function<? super A, ? extends MeasurementModel<S, Z>> sensorOfAction) {
    this.prior = prior;
    this.motion = motion;
    this.fixedSensor = fixedSensor;
    this.sensorOfAction = sensorOfAction;
    motion.bind(prior.states());
  }

  /**
   * Joins the three parts. With a {@link MarkovChain} this is a hidden Markov model, whose prior
   * describes the state at the first observation.
   *
   * @throws IllegalArgumentException if a model is over other states than the prior
   */
  public static <S, A, Z> HiddenModel<S, A, Z> of(
      Belief<S> prior, TransitionModel<S, A> motion, MeasurementModel<S, Z> sensor) {
    sensor.requireStates(prior.states());
    return new HiddenModel<>(prior, motion, sensor, action -> sensor);
  }

  /** Joins the parts as {@link BayesFilter#withActionSensor} does. */
  public static <S, A, Z> HiddenModel<S, A, Z> withActionSensor(
      Belief<S> prior,
      TransitionModel<S, A> motion,
      Function<? super A, ? extends MeasurementModel<S, Z>> sensor) {
    return new HiddenModel<>(prior, motion, null, Objects.requireNonNull(sensor, "sensor"));
  }

  /** Returns the states. */
  public StateSpace<S> states() {
    return prior.states();
  }

  /** Returns the prior. */
  public Belief<S> prior() {
    return prior;
  }

  /** Returns the motion. */
  public TransitionModel<S, A> motion() {
    return motion;
  }

  /** Returns the sensor that follows an action. */
  public MeasurementModel<S, Z> sensor(A action) {
    return sensorOfAction.apply(action);
  }

  /** Returns a new filter, at the prior. */
  public BayesFilter<S, A, Z> filter() {
    return fixedSensor == null
        ? BayesFilter.withActionSensor(prior, motion, sensorOfAction)
        : BayesFilter.of(prior, motion, fixedSensor);
  }

  /** Returns ln p(observations | actions), which is negative infinity if they are impossible. */
  public double logLikelihood(Sequence<A, Z> sequence) {
    Forward forward = new Forward(prior.weights(), new Workspace(states().size()));
    return forward.filter(bind(sequence)) < sequence.length()
        ? Double.NEGATIVE_INFINITY
        : forward.logLikelihood().log();
  }

  /**
   * Returns p(state at each step | the whole sequence), in 8 or 16 bytes for each step and state.
   *
   * @throws ImpossibleObservationException if the sequence has probability zero
   * @throws IllegalArgumentException if steps times states is above 2^30 or does not fit the heap
   */
  public Smoothed<S> smooth(Sequence<A, Z> sequence) {
    return new Smoothed<>(states(), bind(sequence));
  }

  /**
   * Hands each step's posterior to a consumer, in order, and returns the log-likelihood. Memory
   * grows with the square root of the length.
   *
   * @throws ImpossibleObservationException before any step, if the sequence has probability zero
   */
  public double smooth(Sequence<A, Z> sequence, Consumer<? super SmoothedStep<S>> consumer) {
    Steps steps = bind(sequence);
    Smoothing pass = Smoothing.streaming(steps);
    SmoothedStep<S> step = new SmoothedStep<>(states(), steps, pass);
    while (pass.next()) {
      consumer.accept(step);
    }
    return pass.logLikelihood();
  }

  /**
   * Returns a filter that also gives the belief of {@code lag} steps ago, given all steps so far.
   *
   * @throws IllegalArgumentException if the lag is negative or its steps do not fit the heap
   */
  public FixedLagSmoother<S, A, Z> fixedLagSmoother(int lag) {
    return new FixedLagSmoother<>(filter(), lag);
  }

  /**
   * Returns the most likely path, by Viterbi's algorithm. The state before the first action is
   * summed out, and of equally likely paths any may come. Besides the path, memory grows with the
   * square root of the length.
   *
   * @throws ImpossibleObservationException if the sequence has probability zero
   */
  public DecodedPath<S> decode(Sequence<A, Z> sequence) {
    Viterbi viterbi = new Viterbi(new BoundSteps<>(this, sequence).keepingLogs());
    return new DecodedPath<>(states().at(viterbi.path()), viterbi.logJoint());
  }

  /**
   * Draws independent paths from p(states | the whole sequence).
   *
   * @throws ImpossibleObservationException if the sequence has probability zero
   * @throws IllegalArgumentException if the count is negative or the paths do not fit the heap
   */
  public List<List<S>> samplePaths(Sequence<A, Z> sequence, int count, RandomGenerator random) {
    Checks.requireNotNegative(count, "count");
    return Arrays.stream(PathSampling.draw(bind(sequence), count, random))
        .map(states()::at)
        .toList();
  }

  /** Draws a state from the prior, and returns a simulator that moves it step by step. */
  public Simulator<S, A, Z> simulator(RandomGenerator random) {
    return new Simulator<>(this, random);
  }

  /**
   * Draws the states and observations that follow some actions.
   *
   * @throws UnsupportedOperationException if the sensor cannot {@link MeasurementModel#sample}
   */
  public Trajectory<S, A, Z> simulate(List<A> actions, RandomGenerator random) {
    Simulator<S, A, Z> world = simulator(random);
    List<S> states = new ArrayList<>();
    List<Z> observations = new ArrayList<>();
    for (A action : actions) {
      observations.add(world.step(action));
      states.add(world.state());
    }
    return new Trajectory<>(states, Sequence.of(List.copyOf(actions), observations));
  }

  /**
   * Draws this many steps of a model that has no actions, or only one.
   *
   * @throws IllegalArgumentException if it has others, or the number is negative
   * @throws UnsupportedOperationException if the sensor cannot {@link MeasurementModel#sample}
   */
  public Trajectory<S, A, Z> simulate(int steps, RandomGenerator random) {
    Checks.requireNotNegative(steps, "steps");
    if (motion.actions().size() != 1) {
      throw new IllegalArgumentException("The model has actions; give the list of those to take");
    }
    return simulate(Collections.nCopies(steps, motion.actions().getFirst()), random);
  }

  /** Returns the bulk form of a sequence under this model, for algorithms over indices. */
  public Steps bind(Sequence<A, Z> sequence) {
    return new BoundSteps<>(this, sequence);
  }

  @Override
  public String toString() {
    return "HiddenModel over states " + states();
  }
}

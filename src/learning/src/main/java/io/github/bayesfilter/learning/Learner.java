package io.github.bayesfilter.learning;

import io.github.bayesfilter.BayesFilter;
import io.github.bayesfilter.Belief;
import io.github.bayesfilter.HiddenModel;
import io.github.bayesfilter.Sequence;
import io.github.bayesfilter.Trajectory;
import io.github.bayesfilter.TransitionModel;
import io.github.bayesfilter.engine.Trellis;
import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.internal.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Learns a model from a starting one, whose zeros stay zeros. Set the options, and then call {@link
 * #baumWelch} or {@link #count}. Without a pseudocount, a state or an action that the data never
 * reaches keeps its starting values. A learner belongs to one thread, and can be used again.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 * @param <Z> the type of observations
 * @param <M> the type of the sensor
 */
public final class Learner<S, A, Z, M extends LearnableSensor<S, Z, M>> {
  private final Belief<S> prior;
  private final TransitionModel<S, A> motion;
  private final M sensor;
  private boolean learnsPrior = true;
  private boolean learnsMoves = true;
  private boolean learnsSensor = true;
  private BiPredicate<? super S, ? super A> heldRows = (state, action) -> false;
  private double pseudocount;
  private double tolerance = 1e-6;
  private int maxIterations = 1000;
  private int restarts;
  private RandomGenerator random = new SplittableRandom(0);
  private @Nullable Executor executor;
  private Consumer<Fit.Iteration> listener = iteration -> {};
  private BooleanSupplier cancelled = () -> false;

  /** Adds one sequence to counts; in the last iteration only its likelihood is needed. */
  @FunctionalInterface
  private interface Reading<C> {
    void add(C counts, int sequence, boolean last, BooleanSupplier cancelled);
  }

  private Learner(Belief<S> prior, TransitionModel<S, A> motion, M sensor) {
    this.prior = prior;
    this.motion = motion;
    this.sensor = sensor;
    HiddenModel.of(prior, motion, sensor);
  }

  /**
   * Starts from a model. Baum-Welch cannot tell apart states that start alike, so give a guess at
   * each state's sensor, or ask for {@link #restarts}.
   *
   * @throws IllegalArgumentException if a model is over other states than the prior
   */
  public static <S, A, Z, M extends LearnableSensor<S, Z, M>> Learner<S, A, Z, M> of(
      Belief<S> prior, TransitionModel<S, A> motion, M sensor) {
    return new Learner<>(prior, motion, sensor);
  }

  /** Leaves the prior as it is. */
  public Learner<S, A, Z, M> holdPrior() {
    learnsPrior = false;
    return this;
  }

  /** Leaves all transitions as they are, which then may be of any kind, such as a grid's. */
  public Learner<S, A, Z, M> holdTransitions() {
    learnsMoves = false;
    return this;
  }

  /** Leaves the transitions from some states under some actions as they are. */
  public Learner<S, A, Z, M> holdTransitions(BiPredicate<? super S, ? super A> rows) {
    BiPredicate<? super S, ? super A> earlier = heldRows;
    heldRows = (S state, A action) -> rows.test(state, action) || earlier.test(state, action);
    return this;
  }

  /** Leaves the sensor as it is. */
  public Learner<S, A, Z, M> holdSensor() {
    learnsSensor = false;
    return this;
  }

  /**
   * Adds this to the count of each probability that is not zero at the start; by default 0.
   *
   * @throws IllegalArgumentException if it is not from 0 to 1e100
   */
  public Learner<S, A, Z, M> pseudocount(double count) {
    pseudocount = checked(count, "The pseudocount");
    return this;
  }

  /**
   * Stops once the objective rises by no more than this many nats; by default 1e-6.
   *
   * @throws IllegalArgumentException if it is not from 0 to 1e100
   */
  public Learner<S, A, Z, M> tolerance(double nats) {
    tolerance = checked(nats, "The tolerance");
    return this;
  }

  private static double checked(double value, String what) {
    if (!(value >= 0 && value <= 1e100)) {
      throw new IllegalArgumentException(what + " is " + value + "; expected 0 to 1e100");
    }
    return value;
  }

  /**
   * Stops a run after this many iterations; by default 1,000.
   *
   * @throws IllegalArgumentException if it is negative
   */
  public Learner<S, A, Z, M> maxIterations(int count) {
    Checks.requireNotNegative(count, "maxIterations");
    maxIterations = count;
    return this;
  }

  /**
   * Also runs from this many random starts, and keeps the run with the best objective.
   *
   * @throws IllegalArgumentException if the count is negative
   */
  public Learner<S, A, Z, M> restarts(int count, RandomGenerator generator) {
    Checks.requireNotNegative(count, "restarts");
    random = Objects.requireNonNull(generator, "generator");
    restarts = count;
    return this;
  }

  /**
   * Reads up to 16 groups of sequences at once on an executor, with the same results to the bit.
   */
  public Learner<S, A, Z, M> executor(Executor threads) {
    executor = Objects.requireNonNull(threads, "threads");
    return this;
  }

  /** Reports the start and each iteration, on the calling thread. */
  public Learner<S, A, Z, M> onProgress(Consumer<Fit.Iteration> progress) {
    listener = Objects.requireNonNull(progress, "progress");
    return this;
  }

  /**
   * Stops with the best model so far once a condition holds. It is asked, possibly on the executor,
   * about every 1,024 steps of a forward pass, once the start has been scored.
   */
  public Learner<S, A, Z, M> cancelWhen(BooleanSupplier condition) {
    cancelled = Objects.requireNonNull(condition, "condition");
    return this;
  }

  /**
   * Learns from unlabelled sequences by expectation-maximisation.
   *
   * @throws io.github.bayesfilter.ImpossibleObservationException if the start gives a sequence
   *     probability zero
   * @throws IllegalArgumentException naming the sequence and index of bad data; if there is none;
   *     or if all states start alike and there are no restarts
   */
  public Fit<S, A, Z, M> baumWelch(List<Sequence<A, Z>> sequences) {
    List<Sequence<A, Z>> all = List.copyOf(sequences);
    Logs<A, Z> logs = new Logs<>(all);
    if (restarts == 0
        && maxIterations > 0
        && learnsSensor
        && learnsMoves
        && statesAreAlike(logs.sample)) {
      throw new IllegalArgumentException(
          "All states start alike, so Baum-Welch cannot tell them apart; give each its own sensor, or ask for restarts");
    }
    Queue<Trellis> spares = new ConcurrentLinkedQueue<>();
    return learn(
        logs,
        learnsPrior,
        (counts, k, last, stop) -> {
          if (last) {
            counts.score(all.get(k));
          } else {
            counts.expect(all.get(k), stop, spares);
          }
        });
  }

  /**
   * Learns from labelled logs by counting. In a model with actions no label names the state that
   * the prior describes, so the prior is held and the first move is neither counted nor scored. It
   * is also held for a single log, which would make it certain.
   *
   * @throws IllegalArgumentException naming the sequence and index of bad data or of a step that
   *     the start rules out, or if there is no data
   */
  public Fit<S, A, Z, M> count(List<Trajectory<S, A, Z>> logs) {
    List<Trajectory<S, A, Z>> all = List.copyOf(logs);
    return learn(
        new Logs<>(all.stream().map(Trajectory::sequence).toList()),
        learnsPrior && !motion.hasActions() && all.size() > 1,
        (counts, k, last, stop) -> counts.count(all.get(k)));
  }

  /** Whether the belief would stay uniform, whatever is done and seen. */
  private boolean statesAreAlike(List<Z> sample) {
    BayesFilter<S, A, Z> filter = BayesFilter.of(prior, motion, sensor);
    Predicate<Belief<S>> flat =
        belief -> belief.probability(belief.mostLikely()) * prior.states().size() < 1 + 1e-12;
    try {
      return prior.states().size() > 1
          && !sample.isEmpty()
          && flat.test(prior)
          && motion.actions().stream().allMatch(action -> flat.test(filter.forecast(action, 2)))
          && sample.stream()
              .allMatch(z -> filter.tryCorrect(sensor, z) && flat.test(filter.belief()));
    } catch (IllegalArgumentException unplaced) {
      // Learning meets the same value, and says where it is.
      return false;
    }
  }

  private Fit<S, A, Z, M> learn(
      Logs<A, Z> logs, boolean movesPrior, Reading<Counts<S, A, Z, M>> reading) {
    Moves<S, A> moves =
        learnsMoves
            ? Limits.build(
                "the transitions to learn", () -> new Moves<>(prior.states(), motion, heldRows))
            : null;
    Estimate<S, A, Z, M> start =
        new Estimate<>(
            prior, movesPrior, moves == null ? motion : moves.model(), moves, sensor, learnsSensor);
    if (learnsSensor) {
      Checks.requirePositive(logs.observed, "The number of observations");
      start =
          new Estimate<>(
              prior, movesPrior, start.motion(), moves, bounded(start, logs, reading), true);
    }
    Fit<S, A, Z, M> best = run(0, start, logs, reading);
    for (int run = 1; run <= restarts; run++) {
      if (cancelled.getAsBoolean()) {
        return new Fit<>(
            best.model(),
            best.sensor(),
            Fit.Ending.CANCELLED,
            best.trace(),
            best.parameters(),
            best.observations());
      }
      Fit<S, A, Z, M> fit = run(run, start.scatter(logs.sample, random), logs, reading);
      best = fit.last().objective() > best.last().objective() ? fit : best;
    }
    return best;
  }

  private M bounded(
      Estimate<S, A, Z, M> start, Logs<A, Z> logs, Reading<Counts<S, A, Z, M>> reading) {
    try {
      return sensor.boundedFor(logs::forEach);
    } catch (IllegalArgumentException unplaced) {
      // Reading the logs in order meets the same value, and says where it is.
      read(start, logs, reading, true, () -> false);
      throw unplaced;
    }
  }

  private Counts<S, A, Z, M> read(
      Estimate<S, A, Z, M> estimate,
      Logs<A, Z> logs,
      Reading<Counts<S, A, Z, M>> reading,
      boolean last,
      BooleanSupplier stop) {
    return logs.gather(
        () -> new Counts<>(estimate),
        (counts, k) -> {
          if (!stop.getAsBoolean()) {
            reading.add(counts, k, last, stop);
          }
        },
        Counts::merge,
        executor);
  }

  private Fit<S, A, Z, M> run(
      int run, Estimate<S, A, Z, M> start, Logs<A, Z> logs, Reading<Counts<S, A, Z, M>> reading) {
    List<Fit.Iteration> trace = new ArrayList<>();
    AtomicBoolean stopped = new AtomicBoolean();
    BooleanSupplier stop =
        () -> {
          if (!trace.isEmpty() && cancelled.getAsBoolean()) {
            stopped.set(true);
          }
          return stopped.get();
        };
    Estimate<S, A, Z, M> scored = start;
    Fit.Ending ending = Fit.Ending.CANCELLED;
    for (Estimate<S, A, Z, M> next = start; ; ) {
      int number = trace.size();
      Counts<S, A, Z, M> counts = read(next, logs, reading, number == maxIterations, stop);
      if (stopped.get()) {
        break;
      }
      double objective = counts.logLikelihood + next.logPrior(pseudocount);
      double gain =
          number == 0 ? Double.POSITIVE_INFINITY : objective - trace.get(number - 1).objective();
      if (gain < 0) {
        ending =
            -gain <= tolerance + 1e-9 * (Math.abs(objective) + (double) logs.observed)
                ? Fit.Ending.CONVERGED
                : Fit.Ending.STALLED;
        break;
      }
      scored = next;
      trace.add(new Fit.Iteration(run, number, counts.logLikelihood, objective));
      listener.accept(trace.get(number));
      boolean converged = gain <= tolerance;
      if (converged || number == maxIterations) {
        ending = converged ? Fit.Ending.CONVERGED : Fit.Ending.ITERATION_LIMIT;
        break;
      }
      next = next.fit(counts, pseudocount);
    }
    return new Fit<>(
        scored.model(),
        scored.sensor(),
        ending,
        List.copyOf(trace),
        start.parameters(),
        logs.observed);
  }
}

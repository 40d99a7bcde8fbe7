package io.github.bayesfilter.planning;

import io.github.bayesfilter.internal.Limits;
import io.github.bayesfilter.planning.bounds.Bounds;
import io.github.bayesfilter.planning.bounds.Hsvi;
import io.github.bayesfilter.planning.bounds.Pbvi;
import io.github.bayesfilter.planning.bounds.Problem;
import java.time.Duration;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Solves a POMDP ahead of time, at the beliefs that can be reached from its start. Set the options,
 * and then call {@link #hsvi} or {@link #pbvi}. Either throws {@link IllegalArgumentException} if
 * there are no rewards, or no horizon and no discount below 1. It belongs to one thread.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Solver<S, A> {
  private final Pomdp<S, A, ?> pomdp;
  private long timeLimit = nanos(Duration.ofSeconds(60));
  private double precision = 1e-3;
  private @Nullable RandomGenerator random;
  private Consumer<Progress> listener = progress -> {};
  private BooleanSupplier cancelled = () -> false;

  /**
   * The bounds on the best value at one moment.
   *
   * @param seconds since the search began
   * @param lower the best value is at least this
   * @param upper the best value is at most this
   */
  public record Progress(double seconds, double lower, double upper) {}

  private Solver(Pomdp<S, A, ?> pomdp) {
    this.pomdp = pomdp;
  }

  /** Returns a solver with a time limit of 60 s and a precision of 0.001. */
  public static <S, A> Solver<S, A> of(Pomdp<S, A, ?> pomdp) {
    return new Solver<>(pomdp);
  }

  /**
   * Stops after this long.
   *
   * @throws IllegalArgumentException if it is negative
   */
  public Solver<S, A> timeLimit(Duration limit) {
    timeLimit = nanos(limit);
    return this;
  }

  static long nanos(Duration limit) {
    if (limit.isNegative()) {
      throw new IllegalArgumentException("The time limit is " + limit + "; expected 0 or more");
    }
    return TimeUnit.NANOSECONDS.convert(limit);
  }

  /**
   * Stops once the bounds are this close, or for PBVI once more sweeps would gain no more.
   *
   * @throws IllegalArgumentException unless it is finite and above 0
   */
  public Solver<S, A> precision(double gap) {
    if (!(gap > 0 && Double.isFinite(gap))) {
      throw new IllegalArgumentException(
          "The precision is " + gap + "; expected a finite number above 0");
    }
    precision = gap;
    return this;
  }

  /** Sets the source of the simulated runs that find beliefs; by default it has a fixed seed. */
  public Solver<S, A> random(RandomGenerator generator) {
    random = Objects.requireNonNull(generator, "generator");
    return this;
  }

  /** Reports the bounds at the start, after each round of search, and at the end. */
  public Solver<S, A> onProgress(Consumer<Progress> progress) {
    listener = Objects.requireNonNull(progress, "progress");
    return this;
  }

  /** Stops with the best policy so far once a condition holds. It is asked at each backup. */
  public Solver<S, A> cancelWhen(BooleanSupplier condition) {
    cancelled = Objects.requireNonNull(condition, "condition");
    return this;
  }

  /**
   * Narrows both bounds by heuristic search value iteration (Smith and Simmons), alternating with
   * cheaper simulated runs that raise only the lower one.
   */
  public Solution<S, A> hsvi() {
    return solve(Hsvi::new);
  }

  /**
   * Runs point-based value iteration (Pineau, Gordon and Thrun) on a growing set of beliefs. The
   * bound that the policy does not attain stays at its first estimate.
   */
  public Solution<S, A> pbvi() {
    return solve(Pbvi::new);
  }

  private Solution<S, A> solve(Function<Bounds, BooleanSupplier> method) {
    long began = System.nanoTime();
    double limit = timeLimit / 1e9;
    DoubleSupplier seconds = () -> (System.nanoTime() - began) / 1e9;
    AtomicBoolean asked = new AtomicBoolean();
    Bounds.Budget budget =
        share -> {
          asked.setPlain(asked.getPlain() || cancelled.getAsBoolean());
          return asked.getPlain() || seconds.getAsDouble() >= share * limit;
        };
    Problem problem = pomdp.problem();
    RandomGenerator generator = random == null ? new SplittableRandom(1) : random;
    Bounds bounds =
        Limits.build(
            "the first bounds",
            () ->
                new Bounds(
                    problem, pomdp.model().prior().probabilities(), precision, generator, budget));
    BooleanSupplier round = method.apply(bounds);
    boolean converged = false;
    while (!converged && !bounds.mustStop()) {
      listener.accept(progress(bounds, seconds));
      converged = bounds.gap() <= precision || round.getAsBoolean();
    }
    Progress last = progress(bounds, seconds);
    listener.accept(last);
    Solution.Ending ending =
        converged || bounds.gap() <= precision
            ? Solution.Ending.CONVERGED
            : asked.getPlain()
                ? Solution.Ending.CANCELLED
                : bounds.isFull() ? Solution.Ending.MEMORY_LIMIT : Solution.Ending.TIME_LIMIT;
    return new Solution<>(new Policy<>(pomdp, bounds.vectors()), last.lower, last.upper, ending);
  }

  private Progress progress(Bounds bounds, DoubleSupplier seconds) {
    double lower = bounds.lower();
    double upper = Math.max(lower, bounds.upper());
    return pomdp.minimises()
        ? new Progress(seconds.getAsDouble(), 0 - upper, 0 - lower)
        : new Progress(seconds.getAsDouble(), lower, upper);
  }
}

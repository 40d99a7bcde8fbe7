package io.github.bayesfilter.particle;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.Filter;
import io.github.bayesfilter.ImpossibleObservationException;
import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.engine.LogProduct;
import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.internal.Limits;
import io.github.bayesfilter.internal.LogSum;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The bootstrap particle filter: an approximate belief over states of any type, as weighted
 * samples. Weights are kept as logarithms. A prediction first resamples if the effective sample
 * size has fallen below a share of the particles, so estimates always use the weights.
 *
 * <p>If no particle can explain an observation, the filter is depleted: the observation counts as
 * impossible, and {@link #refill} brings in new particles. A failed call changes nothing but the
 * random generator.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 * @param <Z> the type of observations
 */
public sealed class ParticleFilter<S, A, Z> implements Filter<A, Z> permits VectorParticleFilter {
  final Population<S, A> population;
  private final MeasurementModel<S, Z> sensor;
  private final RandomGenerator random;
  private final int priorStep;
  private final int[] ancestors;
  private final LogProduct logLikelihood = new LogProduct();
  private ParticleWeights weights;
  private ParticleWeights spare;
  private Resampling resampling = Resampling.SYSTEMATIC;
  private double threshold = 0.5;
  private long steps;
  private double logEvidence;

  ParticleFilter(
      int count,
      S first,
      Function<RandomGenerator, S> prior,
      Population<S, A> population,
      boolean hasActions,
      MeasurementModel<S, Z> sensor,
      RandomGenerator random) {
    this.population = population;
    this.sensor = Objects.requireNonNull(sensor, "sensor");
    this.random = Objects.requireNonNull(random, "random");
    priorStep = hasActions ? 0 : 1;
    weights = new ParticleWeights(count);
    spare = new ParticleWeights(count);
    ancestors = new int[count];
    for (int i = 0; i < count; i++) {
      population.set(i, i == 0 ? first : prior.apply(random));
    }
    population.advance();
  }

  /**
   * Returns a filter of {@code count} particles drawn from a prior, such as {@code belief::sample}.
   *
   * @throws IllegalArgumentException if the count is not from 1 to 2^28, or outgrows the heap
   */
  public static <S, A, Z> ParticleFilter<S, A, Z> of(
      int count,
      Function<RandomGenerator, S> prior,
      SamplingModel<S, A> motion,
      MeasurementModel<S, Z> sensor,
      RandomGenerator random) {
    requireCount(count);
    S first = prior.apply(random);
    return Limits.build(
        count + " particles",
        () ->
            new ParticleFilter<>(
                count,
                first,
                prior,
                new Population.OfObjects<>(count, first, motion),
                motion.hasActions(),
                sensor,
                random));
  }

  static void requireCount(int count) {
    Checks.requirePositive(count, "count");
    Limits.requireAtMost(count, Limits.STATES, "particles");
    Limits.requireMemory(44L * count, count + " particles");
  }

  /**
   * Sets how and when to resample. The default is systematic, below 0.5.
   *
   * @param below the effective sample size, as a share of the particles; 0 never resamples
   * @throws IllegalArgumentException unless the share is from 0 to 1
   */
  public void useResampling(Resampling method, double below) {
    requireShare(below, "below");
    resampling = Objects.requireNonNull(method, "method");
    threshold = below;
  }

  @Override
  public void predict(A action) {
    advance(move(action));
  }

  @Override
  public void correct(@Nullable Z observation) {
    correct(sensor, observation);
  }

  /**
   * Weighs the particles by a further sensor, independent of the others given the state.
   *
   * @throws ImpossibleObservationException if no particle can explain the observation
   */
  public <Y> void correct(MeasurementModel<S, Y> other, @Nullable Y observation) {
    if (!tryCorrect(other, observation)) {
      throw depleted(observation, Math.max(steps, priorStep));
    }
  }

  @Override
  public boolean tryCorrect(@Nullable Z observation) {
    return tryCorrect(sensor, observation);
  }

  /** Like {@link #correct(MeasurementModel, Object)}, but returns false on depletion. */
  public <Y> boolean tryCorrect(MeasurementModel<S, Y> other, @Nullable Y observation) {
    if (observation != null) {
      double largest = weigh(other, observation, false, false);
      if (largest == Double.NEGATIVE_INFINITY) {
        return false;
      }
      accept(largest);
    }
    steps = Math.max(steps, priorStep);
    return true;
  }

  @Override
  public void update(A action, @Nullable Z observation) {
    if (!tryUpdate(action, observation)) {
      throw depleted(observation, steps + 1);
    }
  }

  @Override
  public boolean tryUpdate(A action, @Nullable Z observation) {
    if (steps < priorStep) {
      return tryCorrect(observation);
    }
    boolean resampled = move(action);
    double largest = observation == null ? 0 : weigh(sensor, observation, true, resampled);
    if (largest == Double.NEGATIVE_INFINITY) {
      return false;
    }
    advance(resampled);
    if (observation != null) {
      accept(largest);
    }
    return true;
  }

  /** Resamples now, so that all particles weigh the same. */
  public void resample() {
    replace(size(), _ -> population.get(0, false));
  }

  /**
   * Replaces a share of the particles, rounded up, with draws from a source such as the prior, and
   * resamples the rest. The belief becomes that mixture. After depletion, refill and try again.
   *
   * @throws IllegalArgumentException unless the share is from 0 to 1
   */
  public void refill(double share, Function<RandomGenerator, S> source) {
    requireShare(share, "share");
    replace(size() - (int) Math.ceil(share * size()), source);
  }

  /** Returns the number of particles. */
  public int size() {
    return ancestors.length;
  }

  /** Returns the state of a particle, counted from 0. */
  public S particle(int index) {
    return population.copyOf(Objects.checkIndex(index, size()));
  }

  /** Returns a particle's share of the total weight; a share below 1e-300 may read as 0. */
  public double weight(int index) {
    return weights.plain[index] / weights.total;
  }

  /** Returns {@code 1 / sum of weight^2}, from 1 to the number of particles. */
  public double effectiveSampleSize() {
    return weights.effectiveSize;
  }

  /**
   * Returns {@code sum of weight * f(state)}.
   *
   * @throws IllegalArgumentException if the function returns NaN or an infinity
   */
  public double expectation(ToDoubleFunction<? super S> f) {
    double sum = 0;
    for (int i = 0; i < size(); i++) {
      if (weights.plain[i] > 0) {
        S state = population.get(i, false);
        sum += weights.plain[i] * Checks.finiteAt(f.applyAsDouble(state), state);
      }
    }
    return sum / weights.total;
  }

  /** Returns the total weight of the particles that pass a test. */
  public double probabilityThat(Predicate<? super S> event) {
    return Math.min(1, expectation(state -> event.test(state) ? 1 : 0));
  }

  /**
   * Returns the distribution of a function of the state, such as the grid cell that holds it.
   *
   * @throws IllegalArgumentException if the function gives a value outside the space
   */
  public <T> Belief<T> marginal(StateSpace<T> values, Function<? super S, ? extends T> part) {
    double[] logs = new double[values.size()];
    Arrays.fill(logs, Double.NEGATIVE_INFINITY);
    for (int i = 0; i < size(); i++) {
      int value = values.indexOf(part.apply(population.get(i, false)));
      logs[value] = LogSum.of(logs[value], weights.logs[i]);
    }
    return Belief.fromLogWeights(values, logs);
  }

  @Override
  public long steps() {
    return steps;
  }

  @Override
  public double logEvidence() {
    return logEvidence;
  }

  @Override
  public double logLikelihood() {
    return logLikelihood.log();
  }

  /** Draws the next states, and returns whether their ancestors were resampled. */
  private boolean move(A action) {
    Objects.requireNonNull(action, "action");
    boolean resampled = weights.effectiveSize < threshold * size();
    if (resampled) {
      resampling.draw(weights.plain, weights.total, ancestors, size(), random);
    }
    for (int i = 0; i < ancestors.length; i++) {
      population.move(resampled ? ancestors[i] : i, i, action, random);
    }
    return resampled;
  }

  private void advance(boolean resampled) {
    population.advance();
    if (resampled) {
      weights.equalise();
    }
    steps++;
    logEvidence = 0;
  }

  /** Writes new logarithms to the spare weights, and returns the largest. */
  private <Y> double weigh(
      MeasurementModel<S, Y> model, Y observation, boolean next, boolean equal) {
    double[] before = weights.logs;
    double[] after = spare.logs;
    double largest = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < after.length; i++) {
      double log = model.logLikelihood(population.get(i, next), observation);
      if (!(log < Double.POSITIVE_INFINITY)) {
        throw new IllegalArgumentException(
            "The log-likelihood of observation %s in state %s is %s; expected that of a finite number >= 0"
                .formatted(
                    Checks.describe(observation), Checks.describe(population.get(i, next)), log));
      }
      after[i] = equal ? log : before[i] + log;
      if (after[i] > largest) {
        largest = after[i];
      }
    }
    return largest;
  }

  private void accept(double largest) {
    ParticleWeights old = weights;
    weights = spare;
    spare = old;
    weights.settle(largest);
    double log = largest + Math.log(weights.total / old.total);
    logEvidence += log;
    logLikelihood.addLog(log);
  }

  private void replace(int kept, Function<RandomGenerator, S> source) {
    resampling.draw(weights.plain, weights.total, ancestors, kept, random);
    for (int i = 0; i < size(); i++) {
      population.set(i, i < kept ? population.get(ancestors[i], false) : source.apply(random));
    }
    population.advance();
    weights.equalise();
  }

  private static void requireShare(double share, String name) {
    if (!(share >= 0 && share <= 1)) {
      throw new IllegalArgumentException(name + " is " + share + "; expected 0 to 1");
    }
  }

  private static ImpossibleObservationException depleted(@Nullable Object observation, long step) {
    return new ImpossibleObservationException(
        Objects.requireNonNull(observation),
        step,
        "the particles are depleted, as none can explain it; refill them and try again");
  }
}

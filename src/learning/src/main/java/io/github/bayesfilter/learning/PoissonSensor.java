package io.github.bayesfilter.learning;

import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.internal.kernel.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.PoissonDistribution;

/**
 * A count with a rate for each state: {@code p(k) = rate^k e^-rate / k!}. A negative count gets an
 * {@link IllegalArgumentException}. Learning keeps a rate at or above 1e-10.
 *
 * @param <S> the type of states
 */
public final class PoissonSensor<S> implements LearnableSensor<S, Integer, PoissonSensor<S>> {
  private static final double LEAST_RATE = 1e-10;

  /** Beyond these counts the plain formula loses digits, and the library's expansion takes over. */
  private static final double[] LOG_FACTORIALS =
      IntStream.range(0, 4096)
          .mapToDouble(k -> -1 - PoissonDistribution.of(1).logProbability(k))
          .toArray();

  private final StateSpace<S> states;
  private final double[] rates;
  private final double[] logRates;
  private final PoissonDistribution[] distributions;

  private PoissonSensor(StateSpace<S> states, double[] rates) {
    this.states = states;
    this.rates = rates;
    logRates = Arrays.stream(rates).map(Math::log).toArray();
    distributions =
        Arrays.stream(rates).mapToObj(PoissonDistribution::of).toArray(PoissonDistribution[]::new);
  }

  /**
   * Returns the sensor with these mean counts, in the order of the states.
   *
   * @throws IllegalArgumentException unless there is one for each state, finite and above 0
   */
  public static <S> PoissonSensor<S> of(StateSpace<S> states, double... rates) {
    Checks.requireLength(rates.length, states.size(), "Rates", "state");
    for (int i = 0; i < rates.length; i++) {
      if (!(Checks.isWeight(rates[i]) && rates[i] > 0)) {
        throw new IllegalArgumentException(
            "The rate of state "
                + states.get(i)
                + " is "
                + rates[i]
                + "; expected a finite number > 0");
      }
    }
    return new PoissonSensor<>(states, rates.clone());
  }

  /** Returns the mean count in a state. */
  public double rate(S state) {
    return rates[states.indexOf(state)];
  }

  @Override
  public StateSpace<S> states() {
    return states;
  }

  @Override
  public double logLikelihood(S state, Integer count) {
    return log(states.indexOf(state), checked(count));
  }

  @Override
  public Weights likelihoods(StateSpace<S> space, Integer observation, Weights scratch) {
    int count = checked(observation);
    double[] logs = scratch.buffer();
    for (int i = 0; i < rates.length; i++) {
      logs[i] = log(i, count);
    }
    return scratch.setLogs(logs);
  }

  private double log(int state, int count) {
    return count < LOG_FACTORIALS.length
        ? count * logRates[state] - rates[state] - LOG_FACTORIALS[count]
        : distributions[state].logProbability(count);
  }

  private static int checked(int count) {
    Checks.requireNotNegative(count, "The count");
    return count;
  }

  @Override
  public Integer sample(S state, RandomGenerator random) {
    if (rate(state) > 2e9) {
      throw new IllegalArgumentException(
          "The rate of state "
              + state
              + " is "
              + rate(state)
              + ", so a count would not fit an int");
    }
    return distributions[states.indexOf(state)].createSampler(random::nextLong).sample();
  }

  @Override
  public long parameters() {
    return rates.length;
  }

  @Override
  public Tally<Integer, PoissonSensor<S>> tally() {
    double[] totals = new double[rates.length];
    double[] counts = new double[rates.length];
    return new Tally<>() {
      @Override
      public void add(Integer count, double[] weights) {
        Rows.addOne(checked(count), weights, counts);
        Rows.addOne(1, weights, totals);
      }

      @Override
      public List<double[]> sums() {
        return List.of(totals, counts);
      }

      @Override
      public PoissonSensor<S> fit(double pseudocount) {
        double[] fitted = new double[rates.length];
        Arrays.setAll(
            fitted,
            i ->
                Math.max(
                    LEAST_RATE, totals[i] < Shares.NEGLIGIBLE ? rates[i] : counts[i] / totals[i]));
        return new PoissonSensor<>(states, fitted);
      }
    };
  }

  @Override
  public String toString() {
    return "PoissonSensor with rates " + Arrays.toString(rates);
  }
}

package io.github.bayesfilter;

import io.github.bayesfilter.engine.BadWeightException;
import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.internal.Limits;
import io.github.bayesfilter.internal.TableBacked;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A frozen, checked measurement model over listed observations. It is immutable, and any number of
 * filters and threads can share it. The factories are on {@link MeasurementModel}.
 *
 * @param <S> the type of states
 * @param <Z> the type of observations
 */
public final class MeasurementTable<S, Z> implements MeasurementModel<S, Z> {
  final Weights[] columns;
  final StateSpace<Z> observations;
  private final StateSpace<S> states;
  private final boolean normalised;

  MeasurementTable(
      StateSpace<S> states,
      List<? extends Z> alphabet,
      MeasurementModel<S, Z> model,
      boolean normalise) {
    this.states = states;
    observations = StateSpace.listed(alphabet, "observation");
    normalised = normalise;
    long entries = (long) states.size() * observations.size();
    Limits.requireAtMost(entries, Limits.ENTRIES, "entries in a measurement table");
    Limits.requireMemory(8 * entries + 160L * observations.size(), "a measurement table");
    model.requireStates(states);
    // Going through the bulk operation keeps entries that only their logarithms can express.
    columns = new Weights[observations.size()];
    Weights scratch = new Weights(states.size());
    for (int z = 0; z < columns.length; z++) {
      try {
        columns[z] = model.likelihoods(states, observations.get(z), scratch).copy();
      } catch (BadWeightException e) {
        throw e.in(rowName(states.get(e.index())), observations.get(z));
      }
    }
    if (normalise) {
      normaliseRows();
    }
    for (Weights column : columns) {
      column.freezeInModel();
    }
  }

  private void normaliseRows() {
    double[] sums = new double[states.size()];
    for (Weights column : columns) {
      for (int i = 0; i < sums.length; i++) {
        sums[i] += column.get(i);
      }
    }
    for (int i = 0; i < sums.length; i++) {
      if (!Checks.isOne(sums[i])) {
        throw Checks.badSum(rowName(states.get(i)), sums[i]);
      }
    }
    double[] shares = new double[sums.length];
    for (Weights column : columns) {
      boolean fits = true;
      for (int i = 0; i < sums.length; i++) {
        shares[i] = column.get(i) / sums[i];
        fits &= shares[i] >= Double.MIN_NORMAL || column.getLog(i) == Double.NEGATIVE_INFINITY;
      }
      if (fits) {
        column.set(shares);
      } else {
        Arrays.setAll(shares, i -> column.getLog(i) - Math.log(sums[i]));
        column.setLogs(shares);
      }
    }
  }

  static String rowName(Object state) {
    return "Observations in state " + state;
  }

  /** Returns the states. */
  public StateSpace<S> states() {
    return states;
  }

  /** Returns the observations, in the order of their indices. */
  public List<Z> observations() {
    return observations.asList();
  }

  /**
   * Returns the index of an observation.
   *
   * @throws IllegalArgumentException if it is unknown
   */
  public int indexOf(Z observation) {
    return observations.indexOf(observation);
  }

  @Override
  public double likelihood(S state, Z observation) {
    return columns[observations.indexOf(observation)].get(states.indexOf(state));
  }

  @Override
  public double logLikelihood(S state, Z observation) {
    return columns[observations.indexOf(observation)].getLog(states.indexOf(state));
  }

  @Override
  public Weights likelihoods(StateSpace<S> space, Z observation, Weights scratch) {
    return columns[observations.indexOf(observation)];
  }

  /** Returns the table that may stand in for a sensor, or null if there is none. */
  @SuppressWarnings("unchecked") // A sensor's table has the sensor's types.
  static <S, Z> @Nullable MeasurementTable<S, Z> behind(@Nullable MeasurementModel<S, Z> sensor) {
    if (sensor instanceof MeasurementTable<S, Z> table) {
      return table;
    }
    return sensor instanceof TableBacked<?> backed ? (MeasurementTable<S, Z>) backed.table() : null;
  }

  @Override
  public Z sample(S state, RandomGenerator random) {
    if (!normalised) {
      return MeasurementModel.super.sample(state, random);
    }
    int index = states.indexOf(state);
    double left = random.nextDouble();
    int drawn = 0;
    for (int z = 0; z < columns.length && left >= 0; z++) {
      double p = columns[z].get(index);
      left -= p;
      drawn = p > 0 ? z : drawn;
    }
    return observations.get(drawn);
  }

  @Override
  public void requireStates(StateSpace<S> space) {
    states.requireSame(space, "The measurement model");
  }

  /**
   * Returns the distribution of the observation, {@code p(z) = sum of p(z | x) b(x)}. Given {@link
   * BayesFilter#forecast}, this is the forecast of the next observation.
   *
   * @throws IllegalArgumentException if the belief is over other states
   * @throws IllegalStateException if the table holds raw weights, which are no distribution
   */
  public Belief<Z> expectedObservation(Belief<S> belief) {
    requireStates(belief.states());
    if (!normalised) {
      throw new IllegalStateException("A table of raw weights has no distribution of observations");
    }
    Weights prior = belief.weights().copy().dropFactor();
    Weights joint = new Weights(states.size());
    double[] logs = new double[columns.length];
    for (int z = 0; z < logs.length; z++) {
      logs[z] = joint.setProduct(prior, columns[z]).logTotal();
    }
    return Belief.fromLogWeights(observations, logs);
  }

  @Override
  public String toString() {
    return "MeasurementTable over states " + states + " and observations " + observations;
  }

  /**
   * Collects the entries of a small table by name. Entries that are not set are 0.
   *
   * @param <S> the type of states
   * @param <Z> the type of observations
   */
  public static final class Builder<S, Z> {
    private final StateSpace<S> states;
    private final StateSpace<Z> observations;
    private final Map<List<Integer>, Double> entries = new HashMap<>();

    Builder(StateSpace<S> states, List<? extends Z> observations) {
      this.states = states;
      this.observations = StateSpace.listed(observations, "observation");
    }

    /**
     * Sets p(observation | state).
     *
     * @throws IllegalArgumentException if a name is unknown or the entry is already set
     */
    public Builder<S, Z> set(S state, Z observation, double probability) {
      if (entries.putIfAbsent(key(state, observation), probability) != null) {
        throw new IllegalArgumentException(
            rowName(state) + ": the entry for " + observation + " is set twice");
      }
      return this;
    }

    /**
     * Returns the table.
     *
     * @throws IllegalArgumentException naming the state of a bad or missing row
     */
    public MeasurementTable<S, Z> build() {
      return MeasurementModel.tabulate(
          states, observations.asList(), (state, z) -> entries.getOrDefault(key(state, z), 0.0));
    }

    private List<Integer> key(S state, Z observation) {
      return List.of(states.indexOf(state), observations.indexOf(observation));
    }
  }
}

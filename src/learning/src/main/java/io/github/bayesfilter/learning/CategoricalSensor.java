package io.github.bayesfilter.learning;

import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.MeasurementTable;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.internal.TableBacked;
import io.github.bayesfilter.internal.kernel.Kernel;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * A probability for each state and symbol of a declared alphabet. A zero stays zero in learning.
 *
 * @param <S> the type of states
 * @param <Z> the type of symbols
 */
public final class CategoricalSensor<S, Z>
    implements LearnableSensor<S, Z, CategoricalSensor<S, Z>>, TableBacked<MeasurementTable<S, Z>> {
  private final MeasurementTable<S, Z> table;
  private final List<Z> alphabet;
  private final double[][] rows;

  private CategoricalSensor(MeasurementTable<S, Z> table) {
    this.table = table;
    alphabet = table.observations();
    rows =
        table.states().asList().stream()
            .map(state -> alphabet.stream().mapToDouble(z -> table.likelihood(state, z)).toArray())
            .toArray(double[][]::new);
  }

  /**
   * Copies {@code rows[state][symbol]}.
   *
   * @throws IllegalArgumentException naming the state of a bad row or a wrong size
   */
  public static <S, Z> CategoricalSensor<S, Z> of(
      StateSpace<S> states, List<? extends Z> alphabet, double[][] rows) {
    return new CategoricalSensor<>(MeasurementModel.of(states, alphabet, rows));
  }

  /** Returns the sensor in which all symbols are equally likely, as a start for learning. */
  public static <S, Z> CategoricalSensor<S, Z> uniform(
      StateSpace<S> states, List<? extends Z> alphabet) {
    return new CategoricalSensor<>(
        MeasurementModel.<S, Z>tabulate(states, alphabet, (state, z) -> 1.0 / alphabet.size()));
  }

  /** Returns the same probabilities as a table, whose observations have indices. */
  @Override
  public MeasurementTable<S, Z> table() {
    return table;
  }

  @Override
  public StateSpace<S> states() {
    return table.states();
  }

  @Override
  public double likelihood(S state, Z observation) {
    return table.likelihood(state, observation);
  }

  @Override
  public double logLikelihood(S state, Z observation) {
    return table.logLikelihood(state, observation);
  }

  @Override
  public Weights likelihoods(StateSpace<S> states, Z observation, Weights scratch) {
    return table.likelihoods(states, observation, scratch);
  }

  @Override
  public Z sample(S state, RandomGenerator random) {
    return table.sample(state, random);
  }

  @Override
  public long parameters() {
    return Shares.parameters(rows);
  }

  @Override
  public double logPrior(double pseudocount) {
    return Shares.logPrior(pseudocount, rows);
  }

  @Override
  public Tally<Z, CategoricalSensor<S, Z>> tally() {
    double[][] counts = new double[alphabet.size()][rows.length];
    class Sightings implements Tally<Z, CategoricalSensor<S, Z>>, Counts.BySymbol {
      @Override
      public double[][] rows() {
        return counts;
      }

      @Override
      public void add(Z observation, double[] weights) {
        double[] row = counts[table.indexOf(observation)];
        Kernel.ACTIVE.add(row, weights, row, row.length);
      }

      @Override
      public List<double[]> sums() {
        return List.of(counts);
      }

      @Override
      public CategoricalSensor<S, Z> fit(double pseudocount) {
        return of(states(), alphabet, Shares.fitByColumns(rows, counts, pseudocount));
      }
    }
    return new Sightings();
  }

  @Override
  public String toString() {
    return "CategoricalSensor" + Arrays.deepToString(rows);
  }
}

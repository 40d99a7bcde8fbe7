package io.github.bayesfilter.learning;

import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.internal.Checks;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A normal reading with a mean and a covariance for each state. A reading that is NaN, beyond 1e90
 * in size or of the wrong length gets an {@link IllegalArgumentException}; a missing one is null.
 *
 * <p>Learning clamps each variance, or each eigenvalue of a full covariance, to a floor, starting
 * values included. By default it is the variance of rounding to the finest step in the data, and at
 * least that of a thousandth of a small change between readings; so it does not depend on the unit.
 *
 * @param <S> the type of states
 * @param <Z> {@code Double} for one coordinate, or {@code double[]}
 */
public final class GaussianSensor<S, Z> implements LearnableSensor<S, Z, GaussianSensor<S, Z>> {
  private final StateSpace<S> states;
  private final Normals normals;
  private final Function<double[], Z> reading;
  private final Rules rules;

  /** How it learns; with no floors yet, the data sets them. */
  private record Rules(
      double[] floors, boolean chosenFloor, boolean movesMeans, boolean movesSpreads) {
    static final Rules DEFAULT = new Rules(new double[0], false, true, true);
  }

  private GaussianSensor(
      StateSpace<S> states, Normals normals, Function<double[], Z> reading, Rules rules) {
    this.states = states;
    this.normals = normals;
    this.reading = reading;
    this.rules = rules;
  }

  /**
   * Returns a sensor of one number, with a mean and a variance for each state.
   *
   * @throws IllegalArgumentException naming the state of a bad value, or for a wrong size
   */
  public static <S> GaussianSensor<S, Double> scalar(
      StateSpace<S> states, double[] means, double[] variances) {
    return new GaussianSensor<>(
        states,
        new Normals(
            states,
            Arrays.stream(means).mapToObj(m -> new double[] {m}).toArray(double[][]::new),
            Arrays.stream(variances).mapToObj(v -> new double[][] {{v}}).toArray(double[][][]::new),
            false),
        x -> x[0],
        Rules.DEFAULT);
  }

  /** Returns a standard normal in every state, as a start for counting or for restarts. */
  public static <S> GaussianSensor<S, Double> scalar(StateSpace<S> states) {
    return scalar(states, new double[states.size()], ones(states.size()));
  }

  /**
   * Returns a sensor of independent coordinates, with {@code variances[state][coordinate]}.
   *
   * @throws IllegalArgumentException naming the state of a bad value or a wrong size
   */
  public static <S> GaussianSensor<S, double[]> diagonal(
      StateSpace<S> states, double[][] means, double[][] variances) {
    double[][][] rows =
        Arrays.stream(variances).map(v -> new double[][] {v}).toArray(double[][][]::new);
    return new GaussianSensor<>(
        states, new Normals(states, means, rows, false), x -> x, Rules.DEFAULT);
  }

  /** Returns standard normals in every state, as a start for counting or for restarts. */
  public static <S> GaussianSensor<S, double[]> diagonal(StateSpace<S> states, int coordinates) {
    double[][] variances =
        Collections.nCopies(states.size(), ones(coordinates)).toArray(double[][]::new);
    return diagonal(states, new double[states.size()][coordinates], variances);
  }

  /**
   * Returns a sensor with a covariance matrix for each state.
   *
   * @throws IllegalArgumentException naming the state of a bad value, a wrong size, or a matrix
   *     that is not symmetric and positive definite
   */
  public static <S> GaussianSensor<S, double[]> full(
      StateSpace<S> states, double[][] means, double[][][] covariances) {
    return new GaussianSensor<>(
        states, new Normals(states, means, covariances, true), x -> x, Rules.DEFAULT);
  }

  /** Returns standard normals in every state, as a start for counting or for restarts. */
  public static <S> GaussianSensor<S, double[]> full(StateSpace<S> states, int coordinates) {
    double[][] identity = diagonal(states, coordinates).covariance(states.get(0));
    return full(
        states,
        new double[states.size()][coordinates],
        Collections.nCopies(states.size(), identity).toArray(double[][][]::new));
  }

  private static double[] ones(int count) {
    Checks.requirePositive(count, "The number of coordinates");
    return DoubleStream.generate(() -> 1).limit(count).toArray();
  }

  /**
   * Returns this sensor with a floor of the user's choice, in squared units of the readings.
   *
   * @throws IllegalArgumentException if the floor is not from 1e-100 to 1e90
   */
  public GaussianSensor<S, Z> withVarianceFloor(double floor) {
    if (!(floor >= Normals.LEAST_VARIANCE && floor <= Normals.LARGEST)) {
      throw new IllegalArgumentException(
          "The variance floor is " + floor + "; expected 1e-100 to 1e90");
    }
    double[] floors = new double[normals.dimensions];
    Arrays.fill(floors, floor);
    return with(new Rules(floors, true, rules.movesMeans, rules.movesSpreads));
  }

  /** Returns this sensor with means that learning leaves alone. */
  public GaussianSensor<S, Z> holdingMeans() {
    return with(new Rules(rules.floors, rules.chosenFloor, false, rules.movesSpreads));
  }

  /** Returns this sensor with variances and covariances that learning leaves alone. */
  public GaussianSensor<S, Z> holdingVariances() {
    return with(new Rules(rules.floors, rules.chosenFloor, rules.movesMeans, false));
  }

  private GaussianSensor<S, Z> with(Rules other) {
    return new GaussianSensor<>(states, normals, reading, other);
  }

  /** Returns whether coordinates may be correlated. */
  public boolean isFull() {
    return normals.full;
  }

  /** Returns the mean reading in a state. */
  public Z mean(S state) {
    return reading.apply(Shares.column(normals.centres, states.indexOf(state)));
  }

  /** Returns the variance of each coordinate in a state. */
  public Z variance(S state) {
    int i = states.indexOf(state);
    return reading.apply(
        IntStream.range(0, normals.dimensions).mapToDouble(c -> normals.variance(i, c)).toArray());
  }

  /** Returns the covariance matrix in a state. */
  public double[][] covariance(S state) {
    int i = states.indexOf(state);
    double[][] matrix = new double[normals.dimensions][normals.dimensions];
    for (int r = 0; r < matrix.length; r++) {
      matrix[r] = normals.full ? normals.spreads[i][r].clone() : matrix[r];
      matrix[r][r] = normals.variance(i, r);
    }
    return matrix;
  }

  @Override
  public StateSpace<S> states() {
    return states;
  }

  @Override
  public double logLikelihood(S state, Z observation) {
    normals.requireValid(observation);
    return normals.logDensity(observation, states.indexOf(state));
  }

  @Override
  public Weights likelihoods(StateSpace<S> space, Z observation, Weights scratch) {
    normals.requireValid(observation);
    double[] logs = scratch.buffer();
    normals.logDensities(observation, logs);
    return scratch.setLogs(logs);
  }

  @Override
  public Z sample(S state, RandomGenerator random) {
    return reading.apply(normals.sample(states.indexOf(state), random));
  }

  @Override
  public long parameters() {
    long d = normals.dimensions;
    return normals.size
        * ((rules.movesMeans ? d : 0)
            + (!rules.movesSpreads ? 0 : normals.full ? d * (d + 1) / 2 : d));
  }

  @Override
  public GaussianSensor<S, Z> boundedFor(Consumer<Consumer<Z>> data) {
    double[] floors = rules.chosenFloor ? rules.floors : floorsFor(data);
    return with(new Rules(floors, rules.chosenFloor, rules.movesMeans, rules.movesSpreads))
        .tally()
        .fit(0);
  }

  private double[] floorsFor(Consumer<Consumer<Z>> data) {
    Resolution[] coordinates =
        Stream.generate(Resolution::new).limit(normals.dimensions).toArray(Resolution[]::new);
    data.accept(observation -> {
      normals.requireValid(observation);
      for (int c = 0; c < coordinates.length; c++) {
        coordinates[c].add(Normals.coordinate(observation, c));
      }
    });
    return IntStream.range(0, coordinates.length)
        .mapToDouble(c -> coordinates[c].floor(normals.variance(0, c)))
        .toArray();
  }

  @Override
  public Tally<Z, GaussianSensor<S, Z>> tally() {
    Moments moments = new Moments(normals);
    return new Tally<>() {
      @Override
      public void add(Z observation, double[] weights) {
        moments.add(observation, weights);
      }

      @Override
      public List<double[]> sums() {
        return moments.sums();
      }

      @Override
      public GaussianSensor<S, Z> fit(double pseudocount) {
        double[] floors = rules.floors.length > 0 ? rules.floors : floorsFor(none -> {});
        return new GaussianSensor<>(
            states,
            moments.fit(states, floors, rules.movesMeans, rules.movesSpreads),
            reading,
            rules);
      }
    };
  }

  @Override
  public String toString() {
    return states.asList().stream()
        .limit(8)
        .map(s -> s + "=N(" + Checks.describe(mean(s)) + ", " + Checks.describe(variance(s)) + ")")
        .collect(Collectors.joining(", ", "GaussianSensor{", "}"));
  }
}

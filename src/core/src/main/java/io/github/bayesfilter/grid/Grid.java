package io.github.bayesfilter.grid;

import io.github.bayesfilter.BayesFilter;
import io.github.bayesfilter.Belief;
import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.engine.BadWeightException;
import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.internal.Checks;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/**
 * A continuous space cut into cells along one to eight axes, some of which may be blocked. It is
 * immutable. Coordinates come as arrays in the order of the axes, and cells are numbered with the
 * last axis varying fastest. {@link GridMotion} moves a belief on it.
 *
 * <p>A method that is given a belief over other cells, or an axis that the grid does not have,
 * throws {@link IllegalArgumentException}.
 */
public final class Grid {
  final Lattice lattice;
  final BitSet blocked;

  /** Sensors are shared between threads and must not allocate, so each thread keeps a cursor. */
  @SuppressWarnings("ThreadLocalUsage")
  final ThreadLocal<Cursor> cursors;

  private final StateSpace<Cell> states;

  private Grid(Lattice lattice) {
    this.lattice = lattice;
    blocked = lattice.blocked;
    states =
        StateSpace.computed(
            lattice.size,
            index -> new Cell(lattice, index),
            cell -> cell.lattice.sameAxes(lattice) ? cell.index : -1);
    cursors = ThreadLocal.withInitial(() -> new Cursor(lattice));
  }

  /**
   * Returns a grid with no blocked cell. Steps are fastest if an axis on which the shift of others
   * depends, such as a heading, comes first.
   *
   * @throws IllegalArgumentException if two axes share a name, or there are more than 2^28 cells
   */
  public static Grid of(Axis... axes) {
    return new Grid(new Lattice(List.of(axes), new BitSet()));
  }

  /**
   * Returns this grid with more cells blocked: those whose centres pass a test.
   *
   * @throws IllegalArgumentException if no free cell is left
   */
  public Grid blocking(Predicate<double[]> map) {
    BitSet more = (BitSet) blocked.clone();
    Weights centres = new Weights(1);
    Cursor cursor = new Cursor(lattice).moveTo(0, centres);
    for (int cell = 0; cell < lattice.size; cell++) {
      if (map.test(cursor.coordinates())) {
        more.set(cell);
      }
      cursor.advance(centres);
    }
    if (more.cardinality() == lattice.size) {
      throw new IllegalArgumentException("The map blocks every cell; expected a free one");
    }
    return new Grid(new Lattice(lattice.axes, more));
  }

  /** Returns the axes. */
  public List<Axis> axes() {
    return lattice.axes;
  }

  /** Returns the cells, blocked ones included. */
  public StateSpace<Cell> states() {
    return states;
  }

  /**
   * Returns the cell that holds a point.
   *
   * @throws IllegalArgumentException unless there is a coordinate for each axis, within its walls
   */
  public Cell cellAt(double... coordinates) {
    Checks.requireLength(coordinates.length, lattice.cells.length, "Coordinates", "axis");
    int index = 0;
    for (int axis = 0; axis < coordinates.length; axis++) {
      index += lattice.axes.get(axis).cellOf(coordinates[axis]) * lattice.strides[axis];
    }
    return states.get(index);
  }

  /** Returns whether a cell is blocked. */
  public boolean isBlocked(Cell cell) {
    return blocked.get(states.indexOf(cell));
  }

  /** Returns the belief in which all free cells are equally likely. */
  public Belief<Cell> uniform() {
    return Belief.fromWeights(states, fill(1, 0));
  }

  /**
   * Returns the belief over the free cells in proportion to a density, given by its logarithm.
   *
   * @throws IllegalArgumentException if that is NaN or positive infinity, or nowhere finite
   */
  public Belief<Cell> fromLogDensity(ToDoubleFunction<double[]> logDensity) {
    MeasurementModel<double[], String> model =
        MeasurementModel.fromLog((at, _) -> logDensity.applyAsDouble(at));
    try {
      return Belief.fromWeights(
          states, sensor(model).likelihoods(states, "", new Weights(lattice.size)));
    } catch (BadWeightException e) {
      throw e.in("Log density", states.get(e.index()));
    }
  }

  /**
   * Returns a sensor of cells from one of coordinates, which gets a reused array and is called once
   * for each free cell. The same model serves a particle filter over vectors.
   */
  public <Z> MeasurementModel<Cell, Z> sensor(MeasurementModel<double[], Z> model) {
    return new GridSensor<>(this, model);
  }

  /** Returns the mean coordinates. On a wrapping axis that is the circular mean. */
  public double[] mean(Belief<Cell> belief) {
    return GridMoments.mean(lattice, weightsOf(belief));
  }

  /** Returns the {@linkplain #mean(Belief) mean} of a filter's belief, without a snapshot. */
  public double[] mean(BayesFilter<Cell, ?, ?> filter) {
    filter.states().requireSame(states, "The filter");
    return filter.indexed().query(weights -> GridMoments.mean(lattice, weights));
  }

  /**
   * Returns the covariance of the coordinates, taking each cell as a point. On a wrapping axis,
   * deviations from the mean go the short way round.
   */
  public double[][] covariance(Belief<Cell> belief) {
    return GridMoments.covariance(lattice, weightsOf(belief));
  }

  /** Returns the coordinates of the most likely cell; of equally likely ones, the first. */
  public double[] mode(Belief<Cell> belief) {
    Weights weights = weightsOf(belief);
    return new Cursor(lattice).moveTo(weights.mostLikely(), weights).coordinates();
  }

  /** Returns the belief over the cells of {@code Grid.of(axes)}, with the other axes summed out. */
  public Belief<Cell> marginal(Belief<Cell> belief, Axis... axes) {
    Grid kept = of(axes);
    Weights whole = weightsOf(belief);
    Weights part =
        new Weights(kept.lattice.size)
            .setLogs(GridMoments.logMarginal(lattice, whole, kept.lattice));
    return Belief.fromWeights(
        kept.states, part.carrying(Offsets.project(lattice, whole, kept.lattice)));
  }

  @Override
  public String toString() {
    return "Grid" + lattice.axes;
  }

  /** Refuses other cells, and the same cells under a map whose obstacles this grid lacks. */
  @SuppressWarnings("ReferenceEquality")
  void requireCells(StateSpace<Cell> cells, String what) {
    if (cells != states) {
      states.requireSame(cells, what);
      if (!cells.get(0).lattice.blocked.stream().allMatch(blocked::get)) {
        throw new IllegalArgumentException(
            what
                + " lacks obstacles of the belief's grid; build it on the grid that blocking returned");
      }
    }
  }

  /** Returns weights with one value for free cells and another for blocked ones. */
  Weights fill(double free, double other) {
    Weights weights = new Weights(lattice.size);
    double[] buffer = weights.buffer();
    Arrays.fill(buffer, 0, lattice.size, free);
    blocked.stream().forEach(cell -> buffer[cell] = other);
    return weights.set(buffer);
  }

  private Weights weightsOf(Belief<Cell> belief) {
    belief.states().requireSame(states, "The belief");
    return belief.weights();
  }
}

package io.github.bayesfilter.grid;

import io.github.bayesfilter.StateSpace;
import java.util.Objects;
import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.MeasurementModel;
/** A model over coordinates, read at each free cell of a grid. */
final class GridSensor<Z> implements MeasurementModel<Cell, Z> {
  private final Grid grid;
  private final MeasurementModel<double[], Z> model;

  GridSensor(Grid grid, MeasurementModel<double[], Z> model) {
    this.grid = grid;
    this.model = Objects.requireNonNull(model, "model");
  }

  @Override
  public double likelihood(Cell state, Z observation) {
    return grid.isBlocked(state) ? 0 : model.likelihood(state.coordinates(), observation);
  }

  @Override
  public double logLikelihood(Cell state, Z observation) {
    return grid.isBlocked(state)
        ? Double.NEGATIVE_INFINITY
        : model.logLikelihood(state.coordinates(), observation);
  }

  @Override
  public boolean isLogarithmic() {
    return model.isLogarithmic();
  }

  @Override
  public Weights likelihoods(StateSpace<Cell> states, Z observation, Weights scratch) {
    boolean logs = model.isLogarithmic();
    double[] buffer = scratch.buffer();
    Cursor cursor = grid.cursors.get().moveTo(0, scratch);
    for (int cell = 0; cell < scratch.size(); cell++) {
      if (grid.blocked.get(cell)) {
        buffer[cell] = logs ? Double.NEGATIVE_INFINITY : 0;
      } else {
        double[] at = cursor.coordinates();
        buffer[cell] = logs ? model.logLikelihood(at, observation) : model.likelihood(at, observation);
      }
      cursor.advance(scratch);
    }
    return logs ? scratch.setLogs(buffer) : scratch.set(buffer);
  }

  @Override
  public void requireStates(StateSpace<Cell> states) {
    grid.states().requireSame(states, "The measurement model");
  }
}

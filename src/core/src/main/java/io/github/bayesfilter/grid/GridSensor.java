package io.github.bayesfilter.grid;

import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.engine.Weights;
import java.util.Objects;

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
    if (model instanceof LineModel<Z> lines && cursor.linesAreStraight()) {
      double[] line = cursor.line();
      double spacing = grid.axes().getLast().width();
      for (int start = 0; start < scratch.size(); start += line.length) {
        lines.likelihoods(cursor.coordinates(), spacing, observation, line);
        System.arraycopy(line, 0, buffer, start, line.length);
        cursor.nextLine(scratch);
      }
    } else {
      for (int cell = 0; cell < scratch.size(); cell++) {
        if (!grid.blocked.get(cell)) {
          double[] at = cursor.coordinates();
          buffer[cell] =
              logs ? model.logLikelihood(at, observation) : model.likelihood(at, observation);
        }
        cursor.advance(scratch);
      }
    }
    for (int cell = grid.blocked.nextSetBit(0);
        cell >= 0;
        cell = grid.blocked.nextSetBit(cell + 1)) {
      buffer[cell] = logs ? Double.NEGATIVE_INFINITY : 0;
    }
    return logs ? scratch.setLogs(buffer) : scratch.set(buffer);
  }

  @Override
  public void requireStates(StateSpace<Cell> states) {
    grid.requireCells(states, "The measurement model");
  }
}

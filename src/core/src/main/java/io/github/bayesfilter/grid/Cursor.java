package io.github.bayesfilter.grid;

import io.github.bayesfilter.engine.Weights;

/** Walks through a grid's cells in order, and gives their coordinates in one reused array. */
final class Cursor {
  private final Lattice lattice;
  private final int[] positions;
  private final int[] drivers;
  private final double[] mins;
  private final double[] widths;
  private final double[] settled;
  private final double[] coordinates;
  private double[] line = {};

  Cursor(Lattice lattice) {
    this.lattice = lattice;
    positions = new int[lattice.cells.length];
    drivers = new int[positions.length];
    mins = lattice.axes.stream().mapToDouble(Axis::min).toArray();
    widths = lattice.axes.stream().mapToDouble(Axis::width).toArray();
    settled = new double[positions.length];
    coordinates = new double[positions.length];
  }

  /** Goes to a cell. The weights say how far its state stands from its centre. */
  Cursor moveTo(int cell, Weights offsets) {
    for (int axis = 0; axis < positions.length; axis++) {
      positions[axis] = lattice.position(cell, axis);
      drivers[axis] = Offsets.driver(offsets, axis);
    }
    locateAll(offsets);
    return this;
  }

  /** Goes to the next cell, or from the last to the first. */
  void advance(Weights offsets) {
    int last = positions.length - 1;
    if (++positions[last] < lattice.cells[last]) {
      for (int axis = 0; axis <= last; axis++) {
        if (axis == last || drivers[axis] == last) {
          locate(axis, offsets);
        }
      }
    } else {
      nextLine(offsets);
    }
  }

  /** Goes to the first cell of the next line along the last axis. */
  void nextLine(Weights offsets) {
    int last = positions.length - 1;
    positions[last] = 0;
    for (int axis = last - 1; axis >= 0 && ++positions[axis] == lattice.cells[axis]; axis--) {
      positions[axis] = 0;
    }
    locateAll(offsets);
  }

  /** Returns the coordinates, which the caller may overwrite. */
  double[] coordinates() {
    for (int axis = 0; axis < settled.length; axis++) {
      coordinates[axis] = settled[axis];
    }
    return coordinates;
  }

  /** Returns whether the other coordinates stay the same along the last axis. */
  boolean linesAreStraight() {
    for (int driver : drivers) {
      if (driver == drivers.length - 1) {
        return false;
      }
    }
    return true;
  }

  /** Returns room for a value for each cell of a line. */
  double[] line() {
    line = line.length == 0 ? new double[lattice.cells[positions.length - 1]] : line;
    return line;
  }

  private void locateAll(Weights offsets) {
    for (int axis = 0; axis < positions.length; axis++) {
      locate(axis, offsets);
    }
  }

  private void locate(int axis, Weights offsets) {
    double offset = Offsets.get(offsets, axis, drivers[axis] < 0 ? 0 : positions[drivers[axis]]);
    settled[axis] = mins[axis] + (positions[axis] + 0.5 + offset) * widths[axis];
  }
}

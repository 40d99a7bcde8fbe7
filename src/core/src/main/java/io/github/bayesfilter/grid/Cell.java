package io.github.bayesfilter.grid;

import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One state of a {@link Grid}. Cells are equal if their axes and positions are. */
public final class Cell {
  final Lattice lattice;
  final int index;

  Cell(Lattice lattice, int index) {
    this.lattice = lattice;
    this.index = index;
  }

  /**
   * Returns the number of this cell along an axis, from 0.
   *
   * @throws IllegalArgumentException if the grid has no such axis
   */
  public int position(Axis axis) {
    return lattice.position(index, lattice.indexOf(axis));
  }

  /**
   * Returns the coordinate of this cell's centre on an axis.
   *
   * @throws IllegalArgumentException if the grid has no such axis
   */
  public double coordinate(Axis axis) {
    return axis.centre(position(axis));
  }

  /** Returns a new array of the centre's coordinates, in the order of the axes. */
  public double[] coordinates() {
    return lattice.axes.stream().mapToDouble(this::coordinate).toArray();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Cell that && index == that.index && lattice.sameAxes(that.lattice);
  }

  @Override
  public int hashCode() {
    return index;
  }

  @Override
  public String toString() {
    return lattice.axes.stream()
        .map(axis -> axis.name() + "=" + (float) coordinate(axis))
        .collect(Collectors.joining(", ", "(", ")"));
  }
}

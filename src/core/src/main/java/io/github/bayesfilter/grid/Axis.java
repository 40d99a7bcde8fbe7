package io.github.bayesfilter.grid;

import java.util.Objects;

/**
 * One dimension of a {@link Grid}: the range from {@code min} to {@code max}, in any real unit, cut
 * into equal cells. A cell's coordinate is its centre.
 *
 * @param name tells the axes of a grid apart
 * @param wraps whether the two ends meet, as for an angle; otherwise they are walls
 */
public record Axis(String name, double min, double max, int cells, boolean wraps) {
  /**
   * Creates an axis.
   *
   * @throws IllegalArgumentException unless the range is finite and not empty, with a cell or more
   */
  public Axis {
    Objects.requireNonNull(name, "name");
    if (!(min < max && Double.isFinite(max - min)) || cells < 1) {
      throw new IllegalArgumentException(
          "Axis %s runs from %s to %s in %d cells; expected finite min < max and at least one cell"
              .formatted(name, min, max, cells));
    }
  }

  /** Returns an axis whose ends stop all motion. */
  public static Axis walled(String name, double min, double max, int cells) {
    return new Axis(name, min, max, cells, false);
  }

  /** Returns an axis on which {@code max} is the same place as {@code min}. */
  public static Axis wrapping(String name, double min, double max, int cells) {
    return new Axis(name, min, max, cells, true);
  }

  /** Returns the width of a cell. */
  public double width() {
    return (max - min) / cells;
  }

  /** Returns the coordinate of the centre of a cell, counted from 0. */
  public double centre(int cell) {
    return min + (cell + 0.5) * width();
  }

  /**
   * Returns the cell that holds a coordinate.
   *
   * @throws IllegalArgumentException if it is not finite, or lies beyond a wall
   */
  public int cellOf(double coordinate) {
    if (!Double.isFinite(coordinate) || (!wraps && (coordinate < min || coordinate > max))) {
      throw new IllegalArgumentException(
          "The coordinate %s is not on axis %s, from %s to %s"
              .formatted(coordinate, name, min, max));
    }
    // A point on a border, such as 0.3, may have been rounded to just below it.
    return Math.min(cells - 1, (int) ((wrap(coordinate) - min) / width() + 1e-9));
  }

  /** Returns {@code a - b}, the short way round if the axis wraps. */
  public double difference(double a, double b) {
    return wraps ? a - b - (max - min) * Math.rint((a - b) / (max - min)) : a - b;
  }

  /** Brings a coordinate into range, if the axis wraps. */
  double wrap(double coordinate) {
    double rest = wraps ? (coordinate - min) % (max - min) : 0;
    return wraps ? min + (rest < 0 ? rest + (max - min) : rest) : coordinate;
  }
}

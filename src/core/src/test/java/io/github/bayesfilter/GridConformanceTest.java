package io.github.bayesfilter;

import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.grid.Axis;
import io.github.bayesfilter.grid.Cell;
import io.github.bayesfilter.grid.Grid;
import io.github.bayesfilter.grid.GridMotion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random grids against a matrix made by walking each move cell by cell. */
@Tag("conformance")
class GridConformanceTest {
  /** Moves by {@code shift + slope * (the driver's cell)} whole cells, and then by the kernel. */
  private record Move(Axis axis, Axis driver, int shift, int slope, double[] kernel) {
    int cells(int action, double driverCoordinate) {
      return action * (shift + slope * (int) driverCoordinate);
    }
  }

  /** A seeded grid with its motion, and the matrices of the actions 1 and -1. */
  record Case(Grid grid, GridMotion<Integer> motion, List<double[][]> matrices) {}

  static Case randomCase(SplittableRandom random) {
    Axis[] axes = new Axis[1 + random.nextInt(4)];
    int longest = new int[] {40, 13, 5, 3}[axes.length - 1];
    for (int a = 0; a < axes.length; a++) {
      int cells = 1 + random.nextInt(longest);
      axes[a] = new Axis("axis" + a, 0, cells, cells, random.nextBoolean());
    }
    double obstacles = random.nextBoolean() ? 0 : 0.15;
    Grid grid =
        Grid.of(axes)
            .blocking(
                at -> Arrays.stream(at).sum() > at.length * 0.5 && random.nextDouble() < obstacles);
    Axis driver = axes[random.nextInt(axes.length)];
    double kidnapping = new double[] {0, 0, 0.01, 1e-280}[random.nextInt(4)];
    var builder = GridMotion.<Integer>builder(grid).kidnapping(kidnapping);
    List<Move> moves = new ArrayList<>();
    for (Axis axis : axes) {
      double[] kernel = Shape.HALF_ZERO.matrix(1 + 2 * random.nextInt(4), random)[0];
      kernel[kernel.length - 1] += random.nextInt(5) == 0 ? 1e-70 : 0;
      int shift = random.nextInt(6) == 0 ? random.nextInt(60) : random.nextInt(3);
      Move move = new Move(axis, driver, shift, axis == driver ? 0 : random.nextInt(2), kernel);
      builder.kernel(axis, kernel);
      if (axis == driver) {
        builder.shift(axis, action -> move.cells(action, 0));
      } else {
        builder.shift(axis, driver, move::cells);
      }
      moves.add(move);
    }
    moves.sort(Comparator.comparing(move -> move.axis == driver));
    return new Case(
        grid,
        builder.build(),
        List.of(matrix(grid, moves, 1, kidnapping), matrix(grid, moves, -1, kidnapping)));
  }

  private static double[][] matrix(Grid grid, List<Move> moves, int action, double kidnapping) {
    StateSpace<Cell> cells = grid.states();
    double[] anywhere = grid.uniform().probabilities();
    double[][] rows = new double[cells.size()][cells.size()];
    for (int from = 0; from < rows.length; from++) {
      double carried = grid.isBlocked(cells.get(from)) ? 1 : kidnapping;
      Arrays.setAll(rows[from], to -> carried * anywhere[to]);
      walk(grid, moves, action, cells.get(from), 1 - carried, rows[from]);
    }
    return rows;
  }

  private static void walk(
      Grid grid, List<Move> moves, int action, Cell start, double p, double[] row) {
    if (moves.isEmpty()) {
      row[grid.states().indexOf(start)] += p;
      return;
    }
    Move move = moves.getFirst();
    int a = grid.axes().indexOf(move.axis);
    for (int k = 0; k < move.kernel.length; k++) {
      int steps = move.cells(action, start.coordinate(move.driver)) + k - move.kernel.length / 2;
      Cell cell = start;
      for (int step = 0; step < Math.abs(steps); step++) {
        double[] at = cell.coordinates();
        at[a] += Math.signum(steps);
        boolean inside = move.axis.wraps() || (at[a] > 0 && at[a] < move.axis.max());
        cell = inside && !grid.isBlocked(grid.cellAt(at)) ? grid.cellAt(at) : cell;
      }
      walk(grid, moves.subList(1, moves.size()), action, cell, p * move.kernel[k], row);
    }
  }

  static IntStream seeds() {
    return IntStream.range(0, 150);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void randomGrid(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Case given = randomCase(random);
    StateSpace<Cell> cells = given.grid.states();
    Transition transition = given.motion.bind(cells).of(1);
    Conformance.checkEntries(transition, given.matrices.getFirst());
    Conformance.checkProducts(transition, given.matrices.getFirst(), random);
    Conformance.checkFilter(cells, given.motion, List.of(1, -1), given.matrices, 30, random);
  }
}

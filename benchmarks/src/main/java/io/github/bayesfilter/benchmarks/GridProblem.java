package io.github.bayesfilter.benchmarks;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.grid.Axis;
import io.github.bayesfilter.grid.Cell;
import io.github.bayesfilter.grid.Grid;
import io.github.bayesfilter.grid.GridMotion;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Filtering on a torus, moving one cell on each axis with five taps of noise. */
final class GridProblem implements Problem {
  private static final double[] KERNEL = {0.05, 0.2, 0.45, 0.2, 0.1};

  private final Grid grid;
  private final Belief<Cell> prior;
  private final Readings readings;

  /** If {@code peaked}, nearly all of the prior lies far below 1e-308. */
  GridProblem(boolean peaked, int... shape) {
    grid =
        Grid.of(
            IntStream.range(0, shape.length)
                .mapToObj(a -> Axis.wrapping("axis " + a, -1, 1, shape[a]))
                .toArray(Axis[]::new));
    prior = grid.fromLogDensity(at -> peaked ? -1e5 * Arrays.stream(at).map(x -> x * x).sum() : 0);
    int size = grid.states().size();
    readings = Readings.random(size, Math.max(20, 10_000_000 / size), new SplittableRandom(size));
  }

  @Override
  public long units() {
    return (long) grid.states().size() * readings.symbols().length;
  }

  @Override
  public Map<String, double[]> arrays() {
    double[] shape = grid.axes().stream().mapToDouble(Axis::cells).toArray();
    return readings.with(Map.of("shape", shape, "kernel", KERNEL, "start", prior.probabilities()));
  }

  @Override
  public Map<String, Supplier<DoubleSupplier>> ours() {
    var motion = GridMotion.<Integer>builder(grid);
    grid.axes().forEach(axis -> motion.shift(axis, action -> axis.width()).kernel(axis, KERNEL));
    return Map.of("update", () -> readings.filter(prior, motion.build()));
  }
}

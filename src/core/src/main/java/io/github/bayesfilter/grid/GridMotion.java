package io.github.bayesfilter.grid;

import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.TransitionModel;
import io.github.bayesfilter.engine.Restart;
import io.github.bayesfilter.engine.Transitions;
import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.internal.grid.Lines;
import io.github.bayesfilter.internal.grid.Taps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Motion on a {@link Grid} under continuous actions: on each axis a shift, and noise around it. A
 * wall or a blocked cell stops what runs into it, so no mass is lost. It is immutable.
 *
 * <p>A shift is split between neighbouring cells only as far as the noise covers the smear that
 * this causes. The rest, at most half a cell, stays with the belief as an offset from the cells'
 * centres, and is added to the next shift. So many small moves smear no more than one large move.
 * The grid's sensors, mean, mode and covariance include the offset; a {@link Cell} does not.
 *
 * <p>Axes move one after another, each before the axis that its shift depends on and otherwise in
 * the grid's order. Mass that a prior puts on blocked cells is spread over the free ones.
 *
 * @param <A> the type of actions
 */
public final class GridMotion<A> implements TransitionModel<Cell, A> {
  private final Grid grid;
  private final List<AxisMotion<A>> moves;
  private final List<Lines> lines = new ArrayList<>();
  private final double kidnapping;

  /**
   * The chance of leaving each cell for anywhere, and of landing in each; null if there is none.
   */
  private final Restart.@Nullable Chances restart;

  /**
   * A shift that depends on where the state is on another axis.
   *
   * @param <A> the type of actions
   */
  @FunctionalInterface
  public interface DependentShift<A> {
    /** Returns the shift, given the coordinate on the other axis before the move. */
    double shift(A action, double coordinate);
  }

  private GridMotion(Grid grid, List<AxisMotion<A>> moves, double kidnapping) {
    this.grid = grid;
    this.moves = moves;
    this.kidnapping = kidnapping;
    Lattice lattice = grid.lattice;
    for (AxisMotion<A> move : moves) {
      boolean wraps = lattice.axes.get(move.axis()).wraps();
      lines.add(new Lines(lattice.cells, move.axis(), wraps, move.driver(), grid.blocked));
    }
    double share = 1.0 / (lattice.size - grid.blocked.cardinality());
    restart =
        kidnapping > 0 || !grid.blocked.isEmpty()
            ? new Restart.Chances(grid.fill(kidnapping, 1), grid.fill(share, 0))
            : null;
  }

  /**
   * Starts a motion in which nothing moves. Name the type of actions: {@code <Move>builder(grid)}.
   */
  public static <A> Builder<A> builder(Grid grid) {
    return new Builder<>(grid);
  }

  /** Returns p(to | from, action) with the whole shift split between cells. */
  @Override
  public double probability(Cell from, A action, Cell to) {
    StateSpace<Cell> states = grid.states();
    return bind(states).of(action).probability(states.indexOf(from), states.indexOf(to));
  }

  @Override
  public Transitions<A> bind(StateSpace<Cell> states) {
    grid.requireCells(states, "The transition model");
    return new GridTransitions<>(grid, moves, lines, 1 - kidnapping, restart);
  }

  /**
   * Collects the motion of each axis, in that axis's unit. A function that gives NaN, an infinity
   * or negative noise makes the step throw {@link IllegalArgumentException}; so does a method here
   * that is given an unknown axis, or a second shift or noise for one.
   *
   * @param <A> the type of actions
   */
  public static final class Builder<A> {
    private final Grid grid;
    private final Map<Integer, DependentShift<A>> shifts = new HashMap<>();
    private final Map<Integer, Integer> drivers = new HashMap<>();
    private final Map<Integer, ToDoubleFunction<? super A>> noises = new HashMap<>();
    private final Map<Integer, double[]> kernels = new HashMap<>();
    private double kidnapping;

    private Builder(Grid grid) {
      this.grid = grid;
    }

    /** Sets how far an action moves the state along an axis. */
    public Builder<A> shift(Axis axis, ToDoubleFunction<? super A> shift) {
      return setOnce(shifts, axis, (action, _) -> shift.applyAsDouble(action), "shift");
    }

    /** Sets a shift that depends on another axis, as that of x does on the heading. */
    public Builder<A> shift(Axis axis, Axis dependsOn, DependentShift<A> shift) {
      int driver = grid.lattice.indexOf(dependsOn);
      if (axis.equals(dependsOn)) {
        throw new IllegalArgumentException("The shift of " + axis.name() + " depends on itself");
      }
      setOnce(shifts, axis, shift, "shift");
      return setOnce(drivers, axis, driver, "shift");
    }

    /**
     * Sets the standard deviation of the noise that an action adds on an axis. The noise is a
     * Gaussian on the cells, cut off at four deviations, with that variance.
     */
    public Builder<A> noise(Axis axis, ToDoubleFunction<? super A> deviation) {
      return setOnce(noises, axis, deviation, "noise");
    }

    /**
     * Sets the noise on an axis as the chances of landing on each cell around the one aimed at,
     * from lower to higher coordinates: {@code kernel(x, 0.1, 0.7, 0.2)}.
     *
     * @throws IllegalArgumentException unless they are odd in number, each 0 or at least 1e-200,
     *     and sum to 1 within 1e-5
     */
    public Builder<A> kernel(Axis axis, double... chances) {
      double[] taps = chances.clone();
      String what = "The kernel of " + axis.name();
      Checks.normalise(taps, taps.length, () -> what, i -> "position " + i);
      if (taps.length % 2 == 0 || Arrays.stream(taps).anyMatch(p -> p > 0 && p < Taps.LEAST)) {
        throw new IllegalArgumentException(
            what
                + " is "
                + Arrays.toString(chances)
                + "; expected an odd number of chances, each 0 or at least "
                + Taps.LEAST);
      }
      setOnce(noises, axis, action -> 0, "noise");
      return setOnce(kernels, axis, taps, "noise");
    }

    /**
     * Sets the chance, at each step, of being carried to any free cell instead of moving.
     *
     * @throws IllegalArgumentException unless it is at least 0 and below 1
     */
    public Builder<A> kidnapping(double probability) {
      if (!(probability >= 0 && probability < 1)) {
        throw new IllegalArgumentException(
            "The chance of kidnapping is " + probability + "; expected at least 0 and below 1");
      }
      kidnapping = probability;
      return this;
    }

    /**
     * Returns the motion.
     *
     * @throws IllegalArgumentException if shifts depend on each other in a circle
     */
    public GridMotion<A> build() {
      List<Integer> waiting =
          new ArrayList<>(IntStream.range(0, grid.axes().size()).boxed().toList());
      List<AxisMotion<A>> moves = new ArrayList<>();
      while (!waiting.isEmpty()) {
        Integer axis =
            waiting.stream()
                .filter(a -> waiting.stream().map(drivers::get).noneMatch(a::equals))
                .findFirst()
                .orElseThrow(() ->
                    new IllegalArgumentException(
                        "The shifts of "
                            + waiting.stream().map(a -> grid.axes().get(a).name()).toList()
                            + " depend on each other in a circle; use particles or TransitionModel.fromSuccessors"));
        waiting.remove(/* element */ axis);
        moves.add(
            new AxisMotion<>(
                axis,
                drivers.getOrDefault(axis, -1),
                shifts.getOrDefault(axis, (action, _) -> 0),
                noises.getOrDefault(axis, action -> 0),
                kernels.getOrDefault(axis, new double[0])));
      }
      return new GridMotion<>(grid, moves, kidnapping);
    }

    private <T> Builder<A> setOnce(Map<Integer, T> settings, Axis axis, T value, String what) {
      Objects.requireNonNull(value, what);
      if (settings.putIfAbsent(grid.lattice.indexOf(axis), value) != null) {
        throw new IllegalArgumentException("The " + what + " of " + axis.name() + " is set twice");
      }
      return this;
    }
  }
}

package io.github.bayesfilter.grid;

import io.github.bayesfilter.engine.Restart;
import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.engine.Transitions;
import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.internal.grid.Lines;
import io.github.bayesfilter.internal.grid.Stencil;
import io.github.bayesfilter.internal.grid.Taps;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns an action into the taps of each axis, and into the offsets that it leaves over. */
final class GridTransitions<A> implements Transitions<A> {
  private static final double MAX_NOISE_CELLS = 1 << 20;

  private final Lattice lattice;
  private final List<AxisMotion<A>> moves;
  private final Stencil stencil;
  private final @Nullable Restart restart;
  private final double[] centred;
  private final double[] unused;
  private final double[] variances;
  private final double[] wholeCells;
  private final int[] drivers;

  /** The axes that are driven and drive another, whose offsets that other could not see. */
  private final boolean[] linked;

  GridTransitions(
      Grid grid,
      List<AxisMotion<A>> moves,
      List<Lines> lines,
      double staying,
      Restart.@Nullable Chances chances) {
    lattice = grid.lattice;
    this.moves = moves;
    stencil = new Stencil(lattice.size, lines, grid.blocked, staying);
    restart = chances == null ? null : new Restart(stencil, chances);
    drivers = new int[moves.size()];
    for (AxisMotion<A> move : moves) {
      drivers[move.axis()] = move.driver();
    }
    linked = new boolean[drivers.length];
    Arrays.stream(drivers).filter(driver -> driver >= 0).forEach(d -> linked[d] = drivers[d] >= 0);
    centred = Offsets.none(lattice, drivers);
    unused = centred.clone();
    variances = new double[drivers.length];
    wholeCells = new double[drivers.length];
  }

  @Override
  public double[] carry(Weights belief) {
    double[] carry = centred.clone();
    for (int axis = 0; axis < drivers.length; axis++) {
      int driver = Offsets.driver(belief, axis);
      int slices = drivers[axis] < 0 ? 1 : lattice.cells[drivers[axis]];
      for (int slice = 0; slice < slices && (driver < 0 || driver == drivers[axis]); slice++) {
        carry[Offsets.start(carry, axis) + slice] =
            Offsets.get(belief, axis, driver < 0 ? 0 : slice);
      }
    }
    return carry;
  }

  @Override
  public Transition of(A action) {
    return of(action, centred, unused, false);
  }

  @Override
  public Transition of(A action, double[] before, double[] after) {
    return of(action, before, after, true);
  }

  /** Where nothing carries the offsets on, every shift is split in full, which keeps its mean. */
  private Transition of(A action, double[] before, double[] after, boolean carried) {
    Objects.requireNonNull(action, "action");
    for (int stage = 0; stage < drivers.length; stage++) {
      AxisMotion<A> move = moves.get(stage);
      variances[move.axis()] = variance(move, action);
    }
    // Backwards, so that a driver's own move is known before those that depend on it.
    Arrays.fill(wholeCells, 0);
    for (int stage = drivers.length - 1; stage >= 0; stage--) {
      plan(stage, action, before, after, carried && !linked[moves.get(stage).axis()]);
    }
    stencil.prepare();
    return restart == null ? stencil : restart.prepare();
  }

  private double variance(AxisMotion<A> move, A action) {
    Axis axis = lattice.axes.get(move.axis());
    double noise = move.noise().applyAsDouble(action);
    double cells = noise / axis.width();
    if (!(cells >= 0 && cells <= MAX_NOISE_CELLS)) {
      throw bad("noise", axis, action, noise, "a number from 0 to 2^20 cells");
    }
    double[] kernel = move.kernel();
    return kernel.length > 0 ? 1 - kernel[kernel.length / 2] : cells * cells;
  }

  private void plan(int stage, A action, double[] before, double[] after, boolean leavesOver) {
    AxisMotion<A> move = moves.get(stage);
    Axis axis = lattice.axes.get(move.axis());
    int driver = move.driver();
    int start = Offsets.start(before, move.axis());
    int slices = driver < 0 ? 1 : lattice.cells[driver];
    // Mass that strays to another slice takes on that slice's offset, which errs as much as
    // splitting the shift would. So the more strays, the less is left over.
    double allowance = driver < 0 ? 0 : Math.min(1, variances[driver]) / 4;
    System.arraycopy(before, start, after, start, slices);
    for (int k = 0; k < slices; k++) {
      // Against a wall several slices end in one, and the one that was there keeps its offset.
      int slice = driver >= 0 && wholeCells[driver] < 0 ? slices - 1 - k : k;
      double shift = move.shift().shift(action, driver < 0 ? 0 : coordinate(driver, slice, before));
      double cells = shift / axis.width() + before[start + slice];
      if (!Double.isFinite(cells)) {
        throw bad("shift", axis, action, shift, "a finite number");
      }
      double whole = Math.rint(cells);
      Taps taps = stencil.taps(stage, slice);
      double left = spread(move, taps, cells - whole, leavesOver, allowance);
      taps.place(whole, axis.cells(), axis.wraps());
      after[start + (driver < 0 ? 0 : landing(driver, slice))] = left;
      wholeCells[move.axis()] = driver < 0 ? whole : 0;
    }
  }

  /** Sets the taps, and returns how much of the fraction they leave over. */
  private double spread(
      AxisMotion<A> move, Taps taps, double fraction, boolean leavesOver, double allowance) {
    if (move.kernel().length == 0) {
      return fraction
          - taps.setGaussian(fraction, variances[move.axis()], leavesOver ? allowance : 0.25);
    }
    taps.setKernel(move.kernel());
    taps.split(leavesOver ? 0 : fraction);
    return leavesOver ? fraction : 0;
  }

  private double coordinate(int axis, int cell, double[] carry) {
    double offset = drivers[axis] < 0 ? carry[Offsets.start(carry, axis)] : 0;
    return lattice.axes.get(axis).centre(cell) + offset * lattice.axes.get(axis).width();
  }

  /** Returns the slice that an offset moves to along with its mass. */
  private int landing(int driver, int slice) {
    int cells = lattice.cells[driver];
    return lattice.axes.get(driver).wraps()
        ? Math.floorMod(slice + (int) (wholeCells[driver] % cells), cells)
        : (int) Math.clamp(slice + wholeCells[driver], 0, cells - 1);
  }

  private static IllegalArgumentException bad(
      String what, Axis axis, Object action, double value, String expected) {
    return new IllegalArgumentException(
        "The %s of %s under action %s is %s; expected %s"
            .formatted(what, axis.name(), action, value, expected));
  }
}

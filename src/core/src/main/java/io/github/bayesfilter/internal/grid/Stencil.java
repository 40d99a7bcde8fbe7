package io.github.bayesfilter.internal.grid;

import io.github.bayesfilter.engine.WideTransition;
import io.github.bayesfilter.engine.Workspace;
import io.github.bayesfilter.internal.Limits;
import io.github.bayesfilter.internal.grid.Pass.Buffer;
import io.github.bayesfilter.internal.grid.Pass.Form;
import io.github.bayesfilter.internal.kernel.Kernel;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * A transition made of one pass along each axis. Only one route through the passes leads from a
 * cell to another, so the max-product splits into passes as sums do. The rows and columns of
 * blocked cells are zero. It is reused from step to step by one thread.
 */
public final class Stencil extends WideTransition {
  private final Pass[] passes;
  private final BitSet blocked;
  private final double rowSum;
  private final Buffer source = new Buffer();
  private final Buffer target = new Buffer();
  private final Buffer between = new Buffer();

  /** The passes that move anything in this step. */
  private final int[] active;

  private int activeCount;

  /** Creates a stencil with a pass for each set of lines, whose rows sum to {@code rowSum}. */
  public Stencil(int size, List<Lines> lines, BitSet blocked, double rowSum) {
    super(size);
    passes = lines.stream().map(Pass::new).toArray(Pass[]::new);
    active = new int[passes.length];
    this.blocked = blocked;
    this.rowSum = rowSum;
  }

  /** Returns the taps of one slice in one pass, to be set before {@link #prepare}. */
  public Taps taps(int pass, int slice) {
    return passes[pass].taps[slice];
  }

  /** Makes the taps that were just set take effect. */
  public void prepare() {
    activeCount = 0;
    for (int p = 0; p < passes.length; p++) {
      if (!passes[p].isStill() || (activeCount == 0 && p == passes.length - 1)) {
        active[activeCount++] = p;
      }
    }
    for (Taps taps : pass(0, true).taps) {
      taps.scale(rowSum);
    }
    double least = 1;
    for (int k = 0; k < activeCount; k++) {
      least *= pass(k, true).leastPositive();
    }
    setBounds(0, least);
  }

  @Override
  protected void multiplyForward(double[] in, double[] out, Workspace workspace) {
    run(Form.PLAIN, true, source.set(in, in), target.set(out, out));
  }

  @Override
  protected void multiplyBackward(double[] in, double[] out, Workspace workspace) {
    run(Form.PLAIN, false, source.set(in, in), target.set(out, out));
  }

  @Override
  protected void multiplyWide(
      boolean forward,
      double[] mantissas,
      double[] exponents,
      double[] outMantissas,
      double[] outExponents) {
    run(
        Form.WIDE,
        forward,
        source.set(mantissas, exponents),
        target.set(outMantissas, outExponents));
  }

  @Override
  public void maxForward(double[] in, double[] out, Workspace workspace) {
    run(Form.MAX, true, source.set(in, in), target.set(out, out));
  }

  private Pass pass(int k, boolean forward) {
    return passes[active[forward ? k : activeCount - 1 - k]];
  }

  private void run(Form form, boolean forward, Buffer first, Buffer last) {
    if (activeCount > 1) {
      between.set(
          ensure(between.values),
          form == Form.WIDE ? ensure(between.exponents) : between.exponents);
    }
    Buffer in = first;
    double leastMantissa = 1;
    for (int k = 0; k < activeCount; k++) {
      Buffer out = (activeCount - k) % 2 == 1 ? last : between;
      if (form == Form.WIDE) {
        double least = pass(k, forward).leastPositive();
        leastMantissa *= least;
        if (leastMantissa < 0x1p-800 && k > 0) {
          Kernel.ACTIVE.split(in.values, in.exponents);
          leastMantissa = least;
        }
      }
      pass(k, forward).run(form, forward, in, out);
      in = out;
    }
    for (int from = blocked.nextSetBit(0); from >= 0; ) {
      int to = blocked.nextClearBit(from);
      Arrays.fill(last.values, from, to, form == Form.MAX ? Double.NEGATIVE_INFINITY : 0);
      from = blocked.nextSetBit(to);
    }
  }

  private double[] ensure(double[] array) {
    if (array.length > 0) {
      return array;
    }
    Limits.requireMemory(8L * size(), "a pass over a grid");
    return new double[Kernel.padded(size())];
  }

  @Override
  public double probability(int from, int to) {
    double p = blocked.get(from) ? 0 : 1;
    int cell = from;
    for (int k = 0; k < activeCount && p > 0; k++) {
      Lines lines = pass(k, true).lines;
      int offset =
          (to / lines.stride % lines.cells - cell / lines.stride % lines.cells) * lines.stride;
      Neighbours near = pass(k, true).around(cell, false);
      double chance = 0;
      for (int n = 0; n < near.count; n++) {
        chance += near.offsets[n] == offset ? near.weights[n] : 0;
      }
      p *= chance;
      cell += offset;
    }
    return cell == to ? p : 0;
  }

  @Override
  public int successors(int from, int[] states, double[] probabilities) {
    return list(from, false, states, probabilities);
  }

  @Override
  public int predecessors(int to, int[] states, double[] probabilities) {
    return list(to, true, states, probabilities);
  }

  private int list(int cell, boolean sources, int[] states, double[] probabilities) {
    states[0] = cell;
    probabilities[0] = 1;
    int count = blocked.get(cell) ? 0 : 1;
    for (int k = 0; k < activeCount; k++) {
      // Each entry gives way to the last of the list, and its neighbours go on the end.
      for (int i = count - 1; i >= 0; i--) {
        int state = states[i];
        double p = probabilities[i];
        states[i] = states[--count];
        probabilities[i] = probabilities[count];
        Neighbours near = pass(k, !sources).around(state, sources);
        for (int n = 0; n < near.count && count < states.length; n++) {
          states[count] = state + near.offsets[n];
          probabilities[count] = p * near.weights[n];
          count += probabilities[count] > 0 ? 1 : 0;
        }
      }
    }
    return count;
  }
}

package io.github.bayesfilter.engine;

import io.github.bayesfilter.internal.kernel.Kernel;
import io.github.bayesfilter.internal.kernel.Rows;
import java.util.Arrays;

/**
 * A transition plus a chance of starting afresh anywhere: {@code T[from][to] = inner[from][to] +
 * leaving[from] * landing[to]}. Every entry may be above zero, yet a product costs little more than
 * the inner one.
 */
public final class Restart extends Transition {
  private final Transition inner;
  private final Chances chances;

  /** The chance of leaving each state, and of landing in each. It is immutable. */
  public static final class Chances {
    private final Weights leaving;
    private final Weights landing;
    private final double leastPositive;

    /** Whether both vectors are flat, so that a product need not read them. */
    private final boolean flat;

    /** Freezes two vectors whose entries are at most 1. */
    public Chances(Weights leaving, Weights landing) {
      this.leaving = leaving.freezeInModel();
      this.landing = landing.freezeInModel();
      flat = isFlat(leaving) && isFlat(landing);
      boolean plain = leaving.logFactor() == 0 && landing.logFactor() == 0;
      leastPositive = plain ? leaving.floor * landing.floor : 0;
    }

    private static boolean isFlat(Weights chances) {
      return Arrays.stream(chances.values, 0, chances.size).allMatch(p -> p == chances.values[0]);
    }
  }

  /** Adds the chances to a transition whose rows fall short of 1 by as much. */
  public Restart(Transition inner, Chances chances) {
    super(inner.size());
    this.inner = inner;
    this.chances = chances;
    prepare();
  }

  /** Catches up with a change in the inner transition. */
  public Restart prepare() {
    setBounds(
        chances.leaving.positive ? chances.leastPositive : 0,
        Math.min(inner.leastPositive, chances.leastPositive));
    positive &= chances.landing.positive;
    return this;
  }

  @Override
  public double probability(int from, int to) {
    return inner.probability(from, to) + chances.leaving.get(from) * chances.landing.get(to);
  }

  @Override
  public int successors(int from, int[] states, double[] probabilities) {
    int count = inner.successors(from, states, probabilities);
    return merge(count, chances.leaving.get(from), chances.landing, states, probabilities);
  }

  @Override
  public int predecessors(int to, int[] states, double[] probabilities) {
    int count = inner.predecessors(to, states, probabilities);
    return merge(count, chances.landing.get(to), chances.leaving, states, probabilities);
  }

  private int merge(
      int count, double chance, Weights others, int[] states, double[] probabilities) {
    if (chance == 0) {
      return count;
    }
    // Swap each listed entry into the place of its state, and then pack the whole line.
    Arrays.fill(states, count, size(), -1);
    for (int k = 0; k < count; k++) {
      for (int state; (state = states[k]) >= 0 && state != k; ) {
        double p = probabilities[k];
        states[k] = states[state];
        probabilities[k] = probabilities[state];
        states[state] = state;
        probabilities[state] = p;
      }
    }
    int merged = 0;
    for (int state = 0; state < size(); state++) {
      double p = (states[state] < 0 ? 0 : probabilities[state]) + chance * others.get(state);
      if (p > 0) {
        states[merged] = state;
        probabilities[merged++] = p;
      }
    }
    return merged;
  }

  @Override
  protected void multiplyForward(double[] in, double[] out, Workspace workspace) {
    multiply(true, in, out, workspace, chances.leaving.values, chances.landing.values);
  }

  @Override
  protected void multiplyBackward(double[] in, double[] out, Workspace workspace) {
    multiply(false, in, out, workspace, chances.landing.values, chances.leaving.values);
  }

  private void multiply(
      boolean forward,
      double[] in,
      double[] out,
      Workspace workspace,
      double[] gather,
      double[] spread) {
    double moved =
        chances.flat ? Kernel.ACTIVE.sum(in) * gather[0] : Kernel.ACTIVE.product(in, gather, out);
    inner.multiply(forward, in, out, workspace);
    if (chances.flat) {
      Rows.addConstant(moved * spread[0], out, size());
    } else {
      Rows.addOne(moved, spread, out);
    }
  }

  @Override
  void multiplyWithCare(boolean forward, Weights in, Weights out, Workspace workspace) {
    inner.apply(forward, in, out, workspace);
    Weights moved =
        workspace.scratch(0).setProduct(in, forward ? chances.leaving : chances.landing);
    if (!moved.isZero()) {
      Sums.add(out, forward ? chances.landing : chances.leaving, moved.total, moved.shift, 0);
    }
  }

  @Override
  public void maxForward(double[] in, double[] out, Workspace workspace) {
    double restart = Double.NEGATIVE_INFINITY;
    double[] leaving = chances.leaving.relativeLogs();
    double[] landing = chances.landing.relativeLogs();
    for (int from = 0; from < size(); from++) {
      restart = in[from] + leaving[from] > restart ? in[from] + leaving[from] : restart;
    }
    restart += chances.leaving.logFactor() + chances.landing.logFactor();
    inner.maxForward(in, out, workspace);
    int[] states = workspace.states();
    double[] probabilities = workspace.probabilities();
    for (int to = 0; to < size(); to++) {
      double jump = restart + landing[to];
      // An entry is the sum of its two parts, which only shows where both routes come close.
      boolean close = Math.abs(out[to] - jump) < 40;
      out[to] = Math.max(out[to], jump);
      for (int k = close ? inner.predecessors(to, states, probabilities) - 1 : -1; k >= 0; k--) {
        if (in[states[k]] > out[to]) {
          double p = probabilities[k] + chances.leaving.get(states[k]) * chances.landing.get(to);
          out[to] = Math.max(out[to], in[states[k]] + Math.log(p));
        }
      }
    }
  }
}

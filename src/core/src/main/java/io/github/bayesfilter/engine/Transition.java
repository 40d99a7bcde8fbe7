package io.github.bayesfilter.engine;

import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.internal.kernel.Kernel;

/**
 * The transition matrix T of one action, over state indices, where {@code T[from][to]} is the
 * probability of that move and rows sum to 1.
 *
 * <p>A representation supplies products in plain doubles and a way to list entries. The operations
 * here add exactness: they trust the plain product where it is provably free of underflow, and
 * recompute the other results with an exponent for each state. The protected methods get arrays
 * that may be longer than {@link #size}, must leave the excess at zero, and must not throw.
 */
public abstract class Transition {
  private final int size;

  /** A lower bound on all entries. */
  double least;

  /** A lower bound on the entries that are not zero. */
  double leastPositive;

  /** Creates a transition that promises nothing about its entries until {@link #setBounds}. */
  protected Transition(int size) {
    this.size = size;
  }

  /** Returns the number of states. */
  public final int size() {
    return size;
  }

  /** Returns {@code T[from][to]}. */
  public abstract double probability(int from, int to);

  /** Lists the entries of a row that are not zero, and returns how many there are. */
  public abstract int successors(int from, int[] states, double[] probabilities);

  /** Lists the entries of a column that are not zero, and returns how many there are. */
  public abstract int predecessors(int to, int[] states, double[] probabilities);

  /** Sets {@code out[to] = sum of in[from] T[from][to]}, in plain doubles. */
  protected abstract void multiplyForward(double[] in, double[] out, Workspace workspace);

  /** Sets {@code out[from] = sum of T[from][to] in[to]}, in plain doubles. */
  protected abstract void multiplyBackward(double[] in, double[] out, Workspace workspace);

  /**
   * Sets {@code predicted = belief T} and then {@code belief = predicted * likelihood} in plain
   * doubles, and returns the new sum. A representation may override it to fuse the two passes.
   */
  protected double step(
      double[] belief, double[] likelihood, double[] predicted, Workspace workspace) {
    multiplyForward(belief, predicted, workspace);
    return Kernel.ACTIVE.product(predicted, likelihood, belief);
  }

  /**
   * States lower bounds on the entries, from which a product is known to be safe before it is made.
   *
   * @param least a bound on all entries, so 0 if there is a zero
   * @param leastPositive a bound on the entries that are not zero
   */
  protected final void setBounds(double least, double leastPositive) {
    this.least = least;
    this.leastPositive = leastPositive;
  }

  /** Predicts: sets {@code out[to] = sum of in[from] T[from][to]}, losing no state. */
  public final void forward(Weights in, Weights out, Workspace workspace) {
    apply(true, in, out, workspace);
  }

  /** Looks back: sets {@code out[from] = sum of T[from][to] in[to]}, losing no state. */
  public final void backward(Weights in, Weights out, Workspace workspace) {
    apply(false, in, out, workspace);
  }

  /**
   * The max-product step, on natural logarithms: sets {@code out[to]} to the largest {@code
   * in[from] + ln T[from][to]}, which is negative infinity where no state leads to {@code to}.
   */
  public void maxForward(double[] in, double[] out, Workspace workspace) {
    int[] states = workspace.states();
    double[] probabilities = workspace.probabilities();
    for (int to = 0; to < size; to++) {
      double best = Double.NEGATIVE_INFINITY;
      for (int k = predecessors(to, states, probabilities) - 1; k >= 0; k--) {
        if (in[states[k]] > best) {
          best = Math.max(best, in[states[k]] + Math.log(probabilities[k]));
        }
      }
      out[to] = best;
    }
  }

  /** Returns a lower bound on the results of a product that are not truly zero. */
  final double floorAfter(Weights in) {
    return least > 0 ? in.total * least : in.floor * leastPositive;
  }

  private void apply(boolean forward, Weights in, Weights out, Workspace workspace) {
    Checks.requireLength(in.size, size, "The input", "state");
    Checks.requireLength(out.size, size, "The output", "state");
    if (in == out) {
      throw new IllegalArgumentException("The input and the output must be different vectors");
    }
    out.requireMutable();
    if (floorAfter(in) < Weights.SAFE) {
      in.tighten();
    }
    if (forward) {
      multiplyForward(in.values, out.values, workspace);
    } else {
      multiplyBackward(in.values, out.values, workspace);
    }
    out.shift = in.shift;
    out.logScale = in.logScale;
    out.positive = false;
    out.floor = floorAfter(in);
    if (out.floor >= Weights.SAFE) {
      out.total = Kernel.ACTIVE.sum(out.values);
    } else {
      repair(forward, in, out, workspace);
    }
  }

  /** Recomputes in wide form each plain result that is too small to trust, zeros included. */
  private void repair(boolean forward, Weights in, Weights out, Workspace workspace) {
    out.prepareWide();
    int[] states = workspace.states();
    double[] probabilities = workspace.probabilities();
    for (int i = 0; i < size; i++) {
      if (out.values[i] >= Weights.SAFE) {
        out.mantissas[i] = out.values[i];
        out.exponents[i] = 0;
      } else {
        int count =
            forward ? predecessors(i, states, probabilities) : successors(i, states, probabilities);
        Wide.storeDot(in, states, probabilities, count, out, i);
      }
    }
    out.settle();
  }
}

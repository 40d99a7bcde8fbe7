package io.github.bayesfilter.engine;

import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.internal.kernel.Kernel;
import io.github.bayesfilter.internal.kernel.Rows;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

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

  /** A lower bound on the entries of all columns that are not wholly zero. */
  double least;

  /** Whether that bound is above zero, and no column is zero. */
  boolean positive;

  /** A lower bound on the entries that are not zero. */
  double leastPositive;

  /** A {@link #step} in one direction, with all that stays the same over many steps looked up. */
  @FunctionalInterface
  public interface Stepper {
    /** Moves a vector into {@code moved}, sets it to that times the likelihood, and sums it. */
    double step(double[] vector, double[] likelihood, double[] moved);
  }

  /** The max-product step and the way back through it, for a loop over many steps. */
  public interface Decoder {
    /** Does {@link Transition#maxForward}. */
    void maxForward(double[] in, double[] out);

    /**
     * Does {@link Transition#bestPredecessor}, and may stop at the first state whose term, plus
     * {@code log}, reaches {@code score}, which must be at least the largest such sum.
     */
    int predecessor(int to, double[] in, int at, double log, double score);
  }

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

  /** Returns {@code ln T[from][to]}. */
  public double logProbability(int from, int to) {
    return Math.log(probability(from, to));
  }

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

  /** The same as {@link #step}, through the transposed matrix. */
  protected double stepBackward(
      double[] message, double[] likelihood, double[] moved, Workspace workspace) {
    multiplyBackward(message, moved, workspace);
    return Kernel.ACTIVE.product(moved, likelihood, message);
  }

  /** Returns {@link #step} or {@link #stepBackward}, for a loop over many steps. */
  protected Stepper stepper(boolean forward, Workspace workspace) {
    return forward
        ? (belief, likelihood, predicted) -> step(belief, likelihood, predicted, workspace)
        : (message, likelihood, moved) -> stepBackward(message, likelihood, moved, workspace);
  }

  /**
   * Multiplies {@code count} vectors at once, in plain doubles. Row i of {@code in} and {@code out}
   * holds entry i of every vector, and is padded to a multiple of 24.
   */
  protected void multiplyMany(double[][] in, double[][] out, int count, Workspace workspace) {
    int[] from = workspace.states();
    double[] p = workspace.probabilities();
    for (int to = 0; to < size; to++) {
      int entries = predecessors(to, from, p);
      Arrays.fill(from, entries, entries + 3, 0);
      Arrays.fill(p, entries, entries + 3, 0);
      int k = (entries + 3) % 4 < 2 ? 2 : 0;
      if (k == 2) {
        Rows.setTwo(p[0], in[from[0]], p[1], in[from[1]], out[to], count);
      } else {
        Arrays.fill(out[to], 0, count, 0);
      }
      for (; k < entries; k += 4) {
        Rows.addFour(
            p[k],
            in[from[k]],
            p[k + 1],
            in[from[k + 1]],
            p[k + 2],
            in[from[k + 2]],
            p[k + 3],
            in[from[k + 3]],
            out[to],
            0,
            count);
      }
    }
  }

  /**
   * States lower bounds on the entries, from which a product is known to be safe before it is made.
   *
   * @param least a bound on all entries, so 0 if there is a zero
   * @param leastPositive a bound on the entries that are not zero
   */
  protected final void setBounds(double least, double leastPositive) {
    this.least = least;
    positive = least > 0;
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
   * Sets {@code out[from]} to the mean of {@code values} after a move, in plain doubles of either
   * sign. Both arrays are as long as a {@link Weights#buffer}. Only tables support it.
   */
  public final void expect(double[] values, double[] out, Workspace workspace) {
    multiplyBackward(values, out, workspace);
  }

  /**
   * The max-product step, on natural logarithms up to 0: sets {@code out[to]} to the largest {@code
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

  /** Returns a state that attains the maximum of {@link #maxForward}, for inputs from an index. */
  public int bestPredecessor(int to, double[] in, int at, Workspace workspace) {
    int[] states = workspace.states();
    double[] probabilities = workspace.probabilities();
    int count = predecessors(to, states, probabilities);
    double best = Double.NEGATIVE_INFINITY;
    int state = 0;
    for (int k = 0; k < count; k++) {
      double score = in[at + states[k]];
      if (score > best && (score += Math.log(probabilities[k])) > best) {
        best = score;
        state = states[k];
      }
    }
    return state;
  }

  /** Returns a decoder that is faster than {@link #maxForward}, or null if there is none. */
  protected @Nullable Decoder decoder() {
    return null;
  }

  /** Draws the state that follows one. */
  public final int sample(int from, RandomGenerator random, Workspace workspace) {
    int[] states = workspace.states();
    double[] probabilities = workspace.probabilities();
    return states[Weights.draw(probabilities, successors(from, states, probabilities), 1, random)];
  }

  /**
   * Predicts, if it can, into a wide vector that is not {@linkplain Weights#settle settled} and so
   * serves only for a product with these likelihoods. That spares two passes through memory.
   */
  boolean forwardRaw(Weights in, Weights out, Weights likelihood) {
    return false;
  }

  /** Returns whether these likelihoods are known to leave some state possible after any belief. */
  final boolean allows(Weights likelihood) {
    return likelihood.positive || (positive && !likelihood.isZero());
  }

  /** Returns a lower bound on the results of a forward product that are not truly zero. */
  final double floorAfter(Weights in) {
    return floorAfter(true, in);
  }

  final double floorAfter(boolean forward, Weights in) {
    return floorAfter(forward, in.total, in.floor);
  }

  final double floorAfter(boolean forward, double total, double floor) {
    return least > 0 && (forward || positive) ? total * least : floor * leastPositive;
  }

  final void multiply(boolean forward, double[] in, double[] out, Workspace workspace) {
    if (forward) {
      multiplyForward(in, out, workspace);
    } else {
      multiplyBackward(in, out, workspace);
    }
  }

  final void apply(boolean forward, Weights in, Weights out, Workspace workspace) {
    Checks.requireLength(in.size, size, "The input", "state");
    Checks.requireLength(out.size, size, "The output", "state");
    if (in == out) {
      throw new IllegalArgumentException("The input and the output must be different vectors");
    }
    out.requireMutable();
    if (floorAfter(forward, in) < Weights.SAFE) {
      in.tighten();
    }
    out.shift = in.shift;
    out.logScale = in.logScale;
    out.positive = false;
    out.floor = floorAfter(forward, in);
    if (out.floor >= Weights.SAFE) {
      multiply(forward, in.values, out.values, workspace);
      out.total = Kernel.ACTIVE.sum(out.values);
    } else {
      multiplyWithCare(forward, in, out, workspace);
    }
  }

  /** Recomputes in wide form each plain result that is too small to trust, zeros included. */
  void multiplyWithCare(boolean forward, Weights in, Weights out, Workspace workspace) {
    multiply(forward, in.values, out.values, workspace);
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

package io.github.bayesfilter.engine;

import io.github.bayesfilter.internal.Limits;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Many forward recursions under one model. Beliefs lie in blocks with a row for each state and a
 * column for each filter, so that loops run across filters.
 *
 * <p>A belief is not normalised, and its sum carries the log-likelihood. Every stored value is zero
 * or large enough that one step cannot underflow. A filter whose results leave that range, or that
 * fails, has the step redone by {@link Forward}; so has one that is wide, which a NaN marks.
 */
public final class ForwardBank {
  private static final double LOW = 0x1p-500;
  private static final double HIGH = 0x1p600;
  private static final double LEAST_FACTOR = 0x1p-250;

  /** Beliefs are stored this far above 1, so that they can shrink for longer. */
  private static final int LIFT = 400;

  private final int count;
  private final int width;
  private final Transition[] transitions;
  private final Weights[] likelihoods;

  /** For each state, 1 for a missing observation and then each likelihood, or NaN if extreme. */
  private final double[][] table;

  private final double[][][] blocks;
  private final double[] logScales;

  /** For each block that has needed them, the mantissas and exponents of its wide filters. */
  private final double[][] wide;

  private final Forward single;
  private final Weights loaded;
  private final LogProduct none = new LogProduct();
  private final BlockProduct product;
  private final double[] totals;
  private double[][] spare;

  /** The partner of the last state if their number is odd; its row of the table is zero too. */
  private final double[] zeros;

  /**
   * Starts {@code count} filters from a prior, under the matrix of each action and the likelihoods
   * of each observation.
   */
  public ForwardBank(int count, Weights prior, Transition[] transitions, Weights[] likelihoods) {
    int size = prior.size;
    Limits.requireMemory(8L * count * (size + 1), "the beliefs of " + count + " filters");
    this.count = count;
    this.transitions = transitions.clone();
    this.likelihoods = likelihoods.clone();
    width = Math.min(size <= 16 ? 960 : 480, (count + 23) / 24 * 24);
    table = new double[size + size % 2][likelihoods.length + 1];
    for (int i = 0; i < size; i++) {
      int state = i;
      Arrays.setAll(table[i], z -> z == 0 ? 1 : tame(likelihoods[z - 1], state));
    }
    blocks = new double[Math.ceilDiv(count, width)][size][width];
    wide = new double[blocks.length][0];
    logScales = new double[count];
    spare = new double[size][width];
    totals = new double[width];
    zeros = new double[width];
    single = new Forward(prior, new Workspace(size));
    loaded = new Weights(size);
    product = new BlockProduct(this.transitions, LEAST_FACTOR, width, single.workspace());
    for (int filter = 0; filter < count; filter++) {
      restart(filter, prior);
    }
  }

  private static double tame(Weights column, int state) {
    double value = column.get(state);
    return column.mantissa(state) == 0 || (value >= LEAST_FACTOR && value <= 0x1p100)
        ? value
        : Double.NaN;
  }

  /** Starts one filter again from a belief. */
  public void restart(int filter, Weights belief) {
    store(filter, loaded.copyFrom(belief), 0);
  }

  /** Returns one filter's belief, for reading until the next operation. */
  public Weights belief(int filter) {
    return load(blocks[filter / width], filter);
  }

  /** Returns ln p(all observations) of one filter. */
  public double logLikelihood(int filter) {
    return logScales[filter] + logSum(belief(filter));
  }

  /**
   * Steps every filter. Indices must be in range, or -1 for no action or no observation.
   *
   * @param impossible is told each filter whose observation rules out all states, and so stays
   */
  public void update(int[] actions, int[] observations, IntConsumer impossible) {
    for (int block = 0; block < blocks.length; block++) {
      int first = block * width;
      int filters = Math.min(width, count - first);
      double[][] before = blocks[block];
      double[][] after = spare;
      product.multiply(before, after, actions, first, filters);
      Arrays.fill(totals, 0);
      for (int state = 0; state < after.length; state += 2) {
        weighTwo(after, state, observations, first, filters);
      }
      blocks[block] = after;
      spare = before;
      for (int k = nextOutOfRange(0, filters); k < filters; k = nextOutOfRange(k + 1, filters)) {
        if (!redo(before, first + k, actions[first + k], observations[first + k])) {
          impossible.accept(first + k);
        }
      }
    }
  }

  /** Two states at a time share the look-up of the observation and the update of the total. */
  private void weighTwo(double[][] block, int state, int[] observations, int first, int filters) {
    double[] upper = block[state];
    double[] lower = state + 1 < block.length ? block[state + 1] : zeros;
    double[] upperFactors = table[state];
    double[] lowerFactors = table[state + 1];
    double[] sums = totals;
    for (int k = 0; k < filters; k++) {
      int column = observations[first + k] + 1;
      double a = upper[k] * upperFactors[column];
      double b = lower[k] * lowerFactors[column];
      upper[k] = a;
      lower[k] = b;
      sums[k] += a + b;
      if (isTooLow(a) || isTooLow(b)) {
        sums[k] = Double.NaN;
      }
    }
  }

  /** One comparison, which zeros do not make hard to predict, for {@code 0 < value < LOW}. */
  private static boolean isTooLow(double value) {
    return Double.doubleToRawLongBits(value) + Long.MAX_VALUE
        < Double.doubleToRawLongBits(LOW) + Long.MAX_VALUE;
  }

  private int nextOutOfRange(int from, int filters) {
    for (int k = from; k < filters; k++) {
      if (!(totals[k] > 0 && totals[k] < HIGH)) {
        return k;
      }
    }
    return filters;
  }

  private boolean redo(double[][] before, int filter, int action, int observation) {
    Weights belief = load(before, filter);
    single.restart(belief, none);
    boolean possible = true;
    if (action >= 0 && observation >= 0) {
      possible = single.update(transitions[action], likelihoods[observation]);
    } else if (action >= 0) {
      single.predict(transitions[action]);
    } else if (observation >= 0) {
      possible = single.correct(likelihoods[observation]);
    }
    if (possible) {
      store(filter, single.belief(), logScales[filter] + logSum(belief) + single.logEvidence());
    } else {
      for (int state = 0; state < before.length; state++) {
        blocks[filter / width][state][filter % width] = before[state][filter % width];
      }
    }
    return possible;
  }

  /** Splits off the exponent, so that the rounding does not depend on how a belief was scaled. */
  private static double logSum(Weights belief) {
    return Math.log(Wide.mantissa(belief.total))
        + (Wide.exponent(belief.total) + belief.shift) * Wide.LN2;
  }

  private Weights load(double[][] block, int filter) {
    int size = loaded.size;
    int column = filter % width;
    if (Double.isNaN(block[0][column])) {
      loaded.dropFactor().prepareWide();
      System.arraycopy(wide[filter / width], 2 * size * column, loaded.mantissas, 0, size);
      System.arraycopy(wide[filter / width], (2 * column + 1) * size, loaded.exponents, 0, size);
      loaded.settle();
    } else {
      for (int state = 0; state < size; state++) {
        loaded.values[state] = block[state][column];
      }
      loaded.set(loaded.values);
      loaded.shift -= LIFT;
    }
    return loaded;
  }

  private void store(int filter, Weights belief, double logLikelihood) {
    int size = loaded.size;
    int column = filter % width;
    double[][] block = blocks[filter / width];
    belief.tighten();
    for (int state = 0; state < size; state++) {
      block[state][column] = belief.isWide() ? Double.NaN : belief.values[state] * Wide.power(LIFT);
    }
    if (belief.isWide()) {
      if (wide[filter / width].length == 0) {
        wide[filter / width] =
            Limits.doubles(Math.multiplyExact(2 * size, width), "an exponent for each state");
      }
      System.arraycopy(belief.mantissas, 0, wide[filter / width], 2 * size * column, size);
      System.arraycopy(belief.exponents, 0, wide[filter / width], (2 * column + 1) * size, size);
    }
    logScales[filter] = Wide.saturate(logLikelihood - logSum(load(block, filter)));
  }
}

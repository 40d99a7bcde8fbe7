package io.github.bayesfilter.engine;

import io.github.bayesfilter.internal.kernel.Rows;

/** The transition of {@link Rates} over one time: a series for the odd part, and then rungs. */
final class Elapsed extends Transition {
  private static final double MAX_PRODUCTS = 1e7;

  private final Rates rates;
  private final Transition[] rungs;
  private final long[] repeats;
  private int rungCount;

  /** The expected jumps that the rungs leave to the series. */
  private double rest;

  private final Workspace own;

  Elapsed(Rates rates) {
    super(rates.jump.size());
    this.rates = rates;
    rungs = new Transition[2 * Rates.TICK_BITS];
    repeats = new long[rungs.length];
    own = new Workspace(size());
  }

  /** Plans for a number of expected jumps, with no rung of more than {@code longest} ticks. */
  Elapsed set(double jumps, long longest) {
    int bits = rates.digitBits;
    long ticks = bits == 0 ? 0 : (long) (jumps * (1 << Rates.FRACTION_BITS));
    long left = ticks;
    double products = 0;
    double bound = 0;
    rungCount = 0;
    for (int bit = left == 0 ? -1 : (63 - Long.numberOfLeadingZeros(left)) / bits * bits;
        bit >= 0;
        bit -= bits) {
      for (long digit = Math.min((1 << bits) - 1, Math.min(left, longest) >> bit);
          digit > 0;
          digit--) {
        Transition rung = rates.rung(bit, (int) digit);
        if (rung != null) {
          long times = left >> bit < 2 * digit ? 1 : (left >> bit) / digit;
          left -= (times * digit) << bit;
          products += (double) times;
          bound = Math.max(bound, rung.least);
          repeats[rungCount] = times;
          rungs[rungCount++] = rung;
          break;
        }
      }
    }
    rest = Math.max(0, jumps - (double) (ticks - left) / (1 << Rates.FRACTION_BITS));
    if (products + rest > MAX_PRODUCTS) {
      throw new IllegalArgumentException(
          "The elapsed time %s takes more than the limit of 10^7 products for these rates"
              .formatted(jumps / rates.rate));
    }
    // The factors commute and their rows sum to 1, so a bound on one holds for their product.
    setBounds(rest < 1 ? bound : 0, 0);
    return this;
  }

  @Override
  protected void multiplyForward(double[] in, double[] out, Workspace workspace) {
    multiplyPlain(true, in, out, workspace);
  }

  @Override
  protected void multiplyBackward(double[] in, double[] out, Workspace workspace) {
    multiplyPlain(false, in, out, workspace);
  }

  /** Runs only with a bound on all entries, which says beforehand how many terms matter. */
  private void multiplyPlain(boolean forward, double[] in, double[] out, Workspace workspace) {
    int terms = 0;
    for (double next = rest; next > 1e-14 * least; next *= rest / (terms + 1)) {
      terms++;
    }
    long passes = terms;
    for (int r = 0; r < rungCount; r++) {
      passes += repeats[r];
    }
    double[] other = own.scratch(1).values;
    double[] source = in;
    // Horner's rule, with e^-rest folded into the input.
    double scale = Math.exp(-rest);
    for (int k = terms; k > 0; k--) {
      double[] target = passes-- % 2 == 1 ? out : other;
      rates.jump.multiply(forward, source, target, workspace);
      Rows.blend(scale, in, (k == terms ? scale : 1) * rest / k, target);
      source = target;
    }
    for (int r = rungCount - 1; r >= 0; r--) {
      for (long repeat = 0; repeat < repeats[r]; repeat++) {
        double[] target = passes-- % 2 == 1 ? out : other;
        rungs[r].multiply(forward, source, target, workspace);
        source = target;
      }
    }
  }

  @Override
  void multiplyWithCare(boolean forward, Weights in, Weights out, Workspace workspace) {
    Weights term = own.scratch(1).copyFrom(in);
    Weights other = own.scratch(2);
    for (int r = 0; r < rungCount; r++) {
      for (long repeat = 0; repeat < repeats[r]; repeat++) {
        Weights source = term;
        rungs[r].apply(forward, source, other, workspace);
        term = other;
        other = source;
      }
    }
    out.copyFrom(term);
    // Once a term is negligible in every state, so is each one after it.
    double share = rest < 1e-3 ? 1e-11 : 1e-15;
    double mantissa = 1;
    double exponent = 0;
    boolean done = rest == 0;
    for (long k = 1; !done; k++) {
      Weights source = term;
      rates.jump.apply(forward, source, other, workspace);
      term = other;
      other = source;
      double coefficient = mantissa * (rest * 0x1p500) / (double) k;
      mantissa = Wide.mantissa(coefficient);
      exponent += Wide.exponent(coefficient) - 500;
      done = Sums.add(out, term, mantissa, exponent, share);
    }
    out.logScale -= rest;
    out.positive = false;
  }

  /** Returns a row or a column, which is valid until the next call. */
  Weights line(boolean row, int state) {
    Weights line = own.scratch(4);
    // The plain product stops its series early, which would be too coarse for a rung.
    multiplyWithCare(row, own.scratch(3).setUnit(state), line, own);
    return line;
  }

  @Override
  public double probability(int from, int to) {
    return line(true, from).probability(to);
  }

  @Override
  public int successors(int from, int[] states, double[] probabilities) {
    return list(line(true, from), states, probabilities);
  }

  @Override
  public int predecessors(int to, int[] states, double[] probabilities) {
    return list(line(false, to), states, probabilities);
  }

  private int list(Weights line, int[] states, double[] probabilities) {
    int count = 0;
    for (int state = 0; state < size(); state++) {
      states[count] = state;
      probabilities[count] = line.get(state);
      count += probabilities[count] > 0 ? 1 : 0;
    }
    return count;
  }

  /** Goes by logarithms, since an entry may be too small for a double. */
  @Override
  public void maxForward(double[] in, double[] out, Workspace workspace) {
    for (int to = 0; to < size(); to++) {
      Weights column = line(false, to);
      out[to] = Double.NEGATIVE_INFINITY;
      for (int from = 0; from < size(); from++) {
        out[to] = in[from] > out[to] ? Math.max(out[to], in[from] + column.getLog(from)) : out[to];
      }
    }
  }

  @Override
  public double logProbability(int from, int to) {
    return line(true, from).logProbability(to);
  }

  @Override
  public int bestPredecessor(int to, double[] in, int at, Workspace workspace) {
    Weights column = line(false, to);
    int best = 0;
    for (int from = 1; from < size(); from++) {
      best =
          in[at + from] + column.getLog(from) > in[at + best] + column.getLog(best) ? from : best;
    }
    return best;
  }
}

package io.github.bayesfilter.engine;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A chain in continuous time, as jumps under a matrix P at the ticks of a Poisson clock: {@code
 * exp(Q t) = sum of Poisson(k; rate * t) P^k}. No term is negative, so tiny entries stay accurate.
 *
 * <p>A small chain also keeps a ladder of matrices for round times, built on first use, so that any
 * time takes a few products. The ladder is bounded, and threads can share it.
 */
public final class Rates {
  /** The lowest rung is for 2^-12 expected jumps. */
  static final int FRACTION_BITS = 12;

  static final int TICK_BITS = 62;
  private static final int MAX_LADDER_STATES = 512;

  final Transition jump;
  final double rate;

  /** The bits of the time that one level of the ladder covers, or 0 if there is no ladder. */
  final int digitBits;

  private final Function<double[][], Transition> pack;
  private final AtomicReferenceArray<@Nullable Optional<Transition>> rungs;

  /**
   * Creates the chain with {@code Q = rate * (jump - I)}.
   *
   * @param pack makes a transition of dense rows
   */
  public Rates(Transition jump, double rate, Function<double[][], Transition> pack) {
    this.jump = jump;
    this.rate = rate;
    this.pack = pack;
    digitBits =
        jump.size() <= 128 ? 4 : jump.size() <= 256 ? 2 : jump.size() <= MAX_LADDER_STATES ? 1 : 0;
    rungs = new AtomicReferenceArray<>(TICK_BITS << digitBits);
  }

  /** Returns the matrix of each elapsed time, for use by one thread. */
  public Transitions<Double> bind() {
    Elapsed elapsed = new Elapsed(this);
    return time -> {
      if (!(time >= 0 && time * rate < 1e15)) {
        throw new IllegalArgumentException(
            "The elapsed time is " + time + "; expected 0 to " + 1e15 / rate);
      }
      return elapsed.set(time * rate, Long.MAX_VALUE);
    };
  }

  /** Returns the matrix for {@code digit << bit} ticks, or null if it is not worth keeping. */
  @Nullable Transition rung(int bit, int digit) {
    int slot = (bit << digitBits) + digit;
    Optional<Transition> rung = rungs.get(slot);
    if (rung == null) {
      rung = build(bit, digit);
      rungs.set(slot, rung);
    }
    return rung.orElse(null);
  }

  private Optional<Transition> build(int bit, int digit) {
    long ticks = (long) digit << bit;
    double jumps = Math.scalb((double) ticks, -FRACTION_BITS);
    int size = jump.size();
    Elapsed elapsed = new Elapsed(this).set(jumps, ticks - 1);
    double[][] rows = new double[size][size];
    double[][] logs = new double[size][size];
    boolean plain = true;
    for (int from = 0; from < size; from++) {
      Weights row = elapsed.line(true, from);
      for (int to = 0; to < size; to++) {
        logs[from][to] = row.logProbability(to);
        boolean tiny = row.probability(to) < 0x1p-1000;
        rows[from][to] = tiny ? 0 : row.probability(to);
        plain &= !tiny || row.mantissa(to) == 0;
      }
      // For a short time, plain rungs or the series are cheaper than logarithms.
      if (!plain && jumps <= 8 * MAX_LADDER_STATES) {
        return Optional.empty();
      }
    }
    return Optional.of(plain ? pack.apply(rows) : new LogRung(pack.apply(rows), logs));
  }
}

package io.github.bayesfilter.learning;

import io.github.bayesfilter.HiddenModel;
import io.github.bayesfilter.Sequence;
import io.github.bayesfilter.Trajectory;
import io.github.bayesfilter.engine.PairCounts;
import io.github.bayesfilter.engine.Smoothing;
import io.github.bayesfilter.engine.Transitions;
import io.github.bayesfilter.engine.Trellis;
import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.internal.kernel.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What some sequences say about an estimate: expected counts, or actual ones if they have labels.
 */
final class Counts<S, A, Z, M extends LearnableSensor<S, Z, M>> {
  private static final int STEPS_BETWEEN_CHECKS = 1024;

  final double[] starts;
  final LearnableSensor.Tally<Z, M> tally;
  double logLikelihood;

  private final Estimate<S, A, Z, M> estimate;
  private final HiddenModel<S, A, Z> model;
  private final PairCounts[] pairs;
  private final double[] weights;

  /** The tally's sums by symbol, where many steps can be counted at once; else none. */
  private final double[][] sightings;

  /** A tally that is the sum of each symbol's weights, in the order of its sensor's table. */
  interface BySymbol {
    double[][] rows();
  }

  Counts(Estimate<S, A, Z, M> estimate) {
    this.estimate = estimate;
    model = estimate.model();
    starts = new double[model.states().size()];
    weights = new double[starts.length];
    tally = estimate.sensor().tally();
    Moves<S, A> moves = estimate.moves();
    pairs =
        moves == null
            ? new PairCounts[0]
            : IntStream.range(0, moves.actions.size())
                .mapToObj(a -> new PairCounts(moves.targets[a], moves.probabilities[a]))
                .toArray(PairCounts[]::new);
    sightings =
        pairs.length == 1 && tally instanceof BySymbol table ? table.rows() : new double[0][];
  }

  /**
   * Adds the expected counts of a sequence, unless it is cancelled on the way.
   *
   * @param spares the rows of finished passes, which save zeroing new ones
   */
  void expect(Sequence<A, Z> sequence, BooleanSupplier cancelled, Queue<Trellis> spares) {
    Smoothing pass = Smoothing.streaming(model.bind(sequence), spares.poll());
    for (int i = 0; i < starts.length && sequence.length() > 0; i++) {
      starts[i] += pass.initial().probability(i);
    }
    long nextCheck = 0;
    while (countRun(pass) || countStep(pass, sequence)) {
      if (pass.step() >= nextCheck) {
        nextCheck += STEPS_BETWEEN_CHECKS;
        if (cancelled.getAsBoolean()) {
          break;
        }
      }
    }
    logLikelihood += pass.logLikelihood();
    spares.add(pass.posteriors());
  }

  private boolean countRun(Smoothing pass) {
    return sightings.length > 0 && pass.countRun(pairs[0], sightings);
  }

  private boolean countStep(Smoothing pass, Sequence<A, Z> sequence) {
    if (!pass.next()) {
      return false;
    }
    Z observation = sequence.observation(pass.step());
    if (observation != null && estimate.learnsSensor()) {
      pass.posteriors().copyProbabilities(pass.row(), weights);
      tally.add(observation, weights);
    }
    if (pairs.length > 0 && pass.transition() != null) {
      pairs[actionIndex(sequence, pass.step())].add(pass);
    }
    return true;
  }

  private int actionIndex(Sequence<A, Z> sequence, int step) {
    return pairs.length == 1
        ? 0
        : Objects.requireNonNull(estimate.moves()).actions.indexOf(sequence.action(step));
  }

  /** Adds the log-likelihood of a sequence, and no counts. */
  void score(Sequence<A, Z> sequence) {
    double log = model.logLikelihood(sequence);
    if (log == Double.NEGATIVE_INFINITY) {
      throw model.bind(sequence).impossible();
    }
    logLikelihood += log;
  }

  /** Adds the counts of a labelled log, and the log joint of its states and observations. */
  void count(Trajectory<S, A, Z> log) {
    Transitions<A> bound = model.motion().bind(model.states());
    Arrays.fill(weights, 0);
    int before = -1;
    for (int step = 0; step < log.states().size(); step++) {
      try {
        int state = model.states().indexOf(log.states().get(step));
        logLikelihood +=
            arrive(bound, log.sequence(), step, before, state)
                + observe(log.sequence().observation(step), state);
        if (logLikelihood == Double.NEGATIVE_INFINITY) {
          throw new IllegalArgumentException(
              "the starting model gives state "
                  + log.states().get(step)
                  + " or its observation probability 0, and zeros are kept");
        }
        before = state;
      } catch (IllegalArgumentException e) {
        throw Checks.atStep(step, e);
      }
    }
  }

  private double arrive(
      Transitions<A> bound, Sequence<A, Z> sequence, int step, int before, int state) {
    if (step > 0) {
      double log = bound.of(sequence.action(step)).logProbability(before, state);
      if (pairs.length > 0 && log > Double.NEGATIVE_INFINITY) {
        pairs[actionIndex(sequence, step)].addOne(before, state);
      }
      return log;
    }
    // No label names the state before the first action.
    if (model.motion().hasActions()) {
      bound.of(sequence.action(0));
      return 0;
    }
    starts[state]++;
    return model.prior().weights().logProbability(state);
  }

  private double observe(@Nullable Z observation, int state) {
    if (observation == null) {
      return 0;
    }
    double log = estimate.sensor().logLikelihood(model.states().get(state), observation);
    if (Double.isNaN(log) || log == Double.POSITIVE_INFINITY) {
      throw new IllegalArgumentException("the sensor's log-likelihood is " + log);
    }
    weights[state] = 1;
    tally.add(observation, weights);
    weights[state] = 0;
    return log;
  }

  /** Returns the counts of moves, by action and state. */
  double[][][] moves() {
    return Arrays.stream(pairs).map(PairCounts::counts).toArray(double[][][]::new);
  }

  Counts<S, A, Z, M> merge(Counts<S, A, Z, M> other) {
    List<double[]> own = arrays();
    List<double[]> more = other.arrays();
    for (int k = 0; k < own.size(); k++) {
      Rows.addOne(1, more.get(k), own.get(k));
    }
    logLikelihood += other.logLikelihood;
    return this;
  }

  private List<double[]> arrays() {
    List<double[]> arrays = new ArrayList<>(tally.sums());
    arrays.add(starts);
    Arrays.stream(moves()).forEach(rows -> arrays.addAll(Arrays.asList(rows)));
    return arrays;
  }
}

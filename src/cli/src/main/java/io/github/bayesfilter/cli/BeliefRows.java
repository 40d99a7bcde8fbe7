package io.github.bayesfilter.cli;

import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.charts.Chart;
import io.github.bayesfilter.internal.kernel.Doubles;
import io.github.bayesfilter.io.CsvOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a belief for each step, and gathers its plot. */
final class BeliefRows {
  private static final int TRACED = 1024;
  private static final int DRAWN = 7;

  /** The belief of the next row, for the caller to fill. */
  final double[] probabilities;

  private final StateSpace<String> states;
  private final CsvOutput out;
  private final @Nullable Score score;
  private final @Nullable Trace trace;
  private final int traced;

  /** The most likely states, the best first. */
  private final int[] best;

  private final boolean all;

  /** Writes the header; {@code top} is 0 for all states. */
  BeliefRows(
      StateSpace<String> states, int top, LogTask task, @Nullable Score score, CsvOutput out) {
    this.states = states;
    this.out = out;
    this.score = score;
    probabilities = new double[states.size()];
    all = top == 0;
    best = new int[Math.clamp(top, 1, states.size())];
    traced = states.size() <= TRACED ? states.size() : 0;
    trace = task.plot == null ? null : new Trace(traced + 3);
    out.text("step").text("most_likely").text("entropy").text("log_likelihood");
    for (int k = 0; k < (all ? states.size() : best.length); k++) {
      (all ? out : out.text("state_" + (k + 1))).text("p_" + (all ? states.get(k) : k + 1));
    }
    if (score != null) {
      out.text("cross_entropy").text("accuracy");
    }
    task.kept.forEach(out::text);
    out.endRow();
  }

  /** Writes a row; {@code logTruth} is the log probability of the true state, if that is given. */
  void write(
      long step,
      double logLikelihood,
      @Nullable String truth,
      double logTruth,
      List<String> carried) {
    rank();
    double entropy = 0;
    for (double p : probabilities) {
      entropy += Doubles.entropy(p);
    }
    out.whole(step).text(states.get(best[0])).number(Math.max(0, entropy)).number(logLikelihood);
    for (int k = 0; k < (all ? probabilities.length : best.length); k++) {
      (all ? out : out.text(states.get(best[k]))).number(probabilities[all ? k : best[k]]);
    }
    double bits = truth == null ? Double.NaN : 0 - logTruth / Math.log(2);
    if (score != null) {
      if (truth != null) {
        score.add(truth.equals(states.get(best[0])), bits);
      }
      out.number(bits).number(score.accuracy());
    }
    carried.forEach(out::text);
    out.endRow();
    if (trace != null) {
      double[] others = {entropy, probabilities[best[0]], score == null ? 0 : score.accuracy()};
      trace.add(step, k -> k < traced ? probabilities[k] : others[k - traced]);
    }
  }

  private void rank() {
    for (int state = 0; state < probabilities.length; state++) {
      int place = Math.min(state, best.length);
      for (; place > 0 && probabilities[state] > probabilities[best[place - 1]]; place--) {
        if (place < best.length) {
          best[place] = best[place - 1];
        }
      }
      if (place < best.length) {
        best[place] = state;
      }
    }
  }

  void plot(@Nullable Path file) throws IOException {
    Trace drawn = trace;
    if (file == null || drawn == null) {
      return;
    }
    double[] steps = drawn.steps();
    Chart belief =
        new Chart(
            traced > DRAWN ? "Belief in the likeliest states" : "Belief", "step", "probability");
    IntStream.range(0, traced)
        .boxed()
        .sorted(Comparator.comparingDouble(k -> -Arrays.stream(drawn.series(k)).sum()))
        .limit(DRAWN)
        .sorted()
        .forEach(k -> belief.line(states.get(k), steps, drawn.series(k)));
    if (traced == 0) {
      belief.line("most likely state", steps, drawn.series(1));
    }
    List<Chart> panels =
        new ArrayList<>(
            List.of(
                belief,
                new Chart("Entropy", "step", "nats").line("entropy", steps, drawn.series(traced))));
    if (score != null) {
      panels.add(
          new Chart("Accuracy so far", "step", "share of rows")
              .line("accuracy", steps, drawn.series(traced + 2)));
    }
    Chart.save(file, panels, 1, 900, 280);
  }
}

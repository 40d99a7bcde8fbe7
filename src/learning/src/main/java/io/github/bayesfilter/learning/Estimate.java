package io.github.bayesfilter.learning;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.HiddenModel;
import io.github.bayesfilter.TransitionModel;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The parameters at one point of learning.
 *
 * @param moves is null if the transitions are held
 */
record Estimate<S, A, Z, M extends LearnableSensor<S, Z, M>>(
    Belief<S> prior,
    boolean learnsPrior,
    TransitionModel<S, A> motion,
    @Nullable Moves<S, A> moves,
    M sensor,
    boolean learnsSensor) {

  HiddenModel<S, A, Z> model() {
    return HiddenModel.of(prior, motion, sensor);
  }

  Estimate<S, A, Z, M> fit(Counts<S, A, Z, M> counts, double pseudocount) {
    return with(
        () -> Shares.fit(prior.probabilities(), counts.starts, pseudocount),
        moves == null ? null : moves.fit(counts.moves(), pseudocount),
        () -> counts.tally.fit(pseudocount));
  }

  Estimate<S, A, Z, M> scatter(List<Z> sample, RandomGenerator random) {
    return with(
        () -> Shares.scatter(prior.probabilities(), random),
        moves == null ? null : moves.scatter(random),
        () -> sensor.scatteredOver(sample, random));
  }

  private Estimate<S, A, Z, M> with(
      Supplier<double[]> start, @Nullable Moves<S, A> next, Supplier<M> sight) {
    return new Estimate<>(
        learnsPrior ? Belief.fromWeights(prior.states(), start.get()) : prior, learnsPrior,
        next == null ? motion : next.model(), next,
        learnsSensor ? sight.get() : sensor, learnsSensor);
  }

  double logPrior(double pseudocount) {
    return pseudocount == 0
        ? 0
        : Shares.logPrior(pseudocount, freeRows())
            + (learnsSensor ? sensor.logPrior(pseudocount) : 0);
  }

  long parameters() {
    return Shares.parameters(freeRows()) + (learnsSensor ? sensor.parameters() : 0);
  }

  private double[][] freeRows() {
    return Stream.concat(
            learnsPrior ? Stream.of(prior.probabilities()) : Stream.empty(),
            moves == null ? Stream.empty() : Arrays.stream(moves.freeRows()))
        .toArray(double[][]::new);
  }
}

package io.github.bayesfilter.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.HiddenModel;
import io.github.bayesfilter.MarkovChain;
import io.github.bayesfilter.NoAction;
import io.github.bayesfilter.Sequence;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.Trajectory;
import io.github.bayesfilter.TransitionModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LearnerTest {
  private static final Offset<Double> PRINTED = within(5e-8);
  private static final StateSpace<Integer> TWO = StateSpace.range(2);
  private static final MarkovChain<Integer> CHAIN =
      MarkovChain.of(TWO, new double[][] {{.7, .3}, {.4, .6}});
  private static final CategoricalSensor<Integer, Integer> SYMBOLS =
      CategoricalSensor.of(TWO, List.of(0, 1), new double[][] {{.9, .1}, {.2, .8}});

  private static Sequence<NoAction, Integer> symbols(Integer... symbols) {
    return Sequence.of(Arrays.asList(symbols));
  }

  private static Learner<Integer, NoAction, Integer, CategoricalSensor<Integer, Integer>>
      learner() {
    return Learner.of(Belief.of(TWO, .6, .4), CHAIN, SYMBOLS);
  }

  @Test
  void oneIteration() {
    var fit =
        learner().maxIterations(1).baumWelch(List.of(symbols(0, 0), symbols(), symbols(1, 1, 0)));
    assertThat(
            new double[] {
              fit.trace().getFirst().logLikelihood(),
              fit.logLikelihood(),
              fit.model().prior().probability(0),
              fit.model().motion().probability(0, NoAction.NONE, 0),
              fit.model().motion().probability(1, NoAction.NONE, 0),
              fit.sensor().likelihood(0, 0),
              fit.sensor().likelihood(1, 0)
            })
        .containsExactly(
            new double[] {-3.2711151, -3.0715157, .5063863, .8554925, .4410438, .9169624, .1938729},
            PRINTED);
    assertThat(fit.ending()).isEqualTo(Fit.Ending.ITERATION_LIMIT);
    assertThat(fit.aic()).isCloseTo(10 + 6.1430314, within(1e-6));
    assertThat(fit.bic()).isCloseTo(5 * Math.log(5) + 6.1430314, within(1e-6));
  }

  @Test
  void whatTheDataNeverReachesKeepsItsValues() {
    var fit =
        Learner.of(
                Belief.of(TWO, 1, 0),
                MarkovChain.of(TWO, new double[][] {{1, 0}, {.5, .5}}),
                SYMBOLS)
            .baumWelch(List.of(symbols(0, 0, 1)));
    assertThat(fit.sensor().likelihood(0, 0)).isCloseTo(2 / 3.0, PRINTED);
    assertThat(fit.sensor().likelihood(1, 0)).isCloseTo(.2, PRINTED);
    assertThat(fit.model().motion().probability(1, NoAction.NONE, 0)).isEqualTo(.5);
    var single = learner().maxIterations(1).baumWelch(List.of(symbols(0), symbols(1)));
    assertThat(single.model().prior().probability(0)).isCloseTo(.5144312, PRINTED);
    assertThat(single.model().motion().probability(0, NoAction.NONE, 0)).isCloseTo(.7, PRINTED);
  }

  @Test
  void anUnseenSymbolIsImpossibleUnlessThereIsAPseudocount() {
    StateSpace<Integer> one = StateSpace.range(1);
    var learner =
        Learner.of(
            Belief.uniform(one),
            MarkovChain.tabulate(one, (a, b) -> 1),
            CategoricalSensor.uniform(one, List.of(0, 1, 2)));
    assertThat(learner.baumWelch(List.of(symbols(0, 1))).model().logLikelihood(symbols(2)))
        .isEqualTo(Double.NEGATIVE_INFINITY);
    assertThat(
            learner
                .pseudocount(1)
                .baumWelch(List.of(symbols(0, 1)))
                .model()
                .logLikelihood(symbols(2)))
        .isCloseTo(Math.log(.2), PRINTED);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> learner.baumWelch(List.of(symbols(0), symbols(1, 3))))
        .withMessageContaining("sequence at index 1: At index 1: Unknown observation 3");
  }

  @Test
  void countsLabelsForEachAction() {
    var motion = TransitionModel.tabulate(TWO, List.of("a", "b"), (from, action, to) -> .5);
    var log =
        new Trajectory<>(
            List.of(0, 0, 1, 1, 0),
            Sequence.of(List.of("a", "a", "b", "a", "a"), Arrays.asList(0, 0, null, 1, 1)));
    var fit = Learner.of(Belief.uniform(TWO), motion, SYMBOLS).pseudocount(1).count(List.of(log));
    assertThat(fit.model().motion().probability(0, "a", 0)).isCloseTo(2 / 3.0, PRINTED);
    assertThat(fit.model().motion().probability(0, "b", 0)).isCloseTo(1 / 3.0, PRINTED);
    assertThat(fit.sensor().likelihood(0, 0)).isCloseTo(.6, PRINTED);
    var still =
        TransitionModel.tabulate(
            TWO, List.of("a", "b"), (from, action, to) -> from.equals(to) ? 1 : 0);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Learner.of(Belief.uniform(TWO), still, SYMBOLS).count(List.of(log)))
        .withMessageContaining("At index 2");
  }

  /** Pair marginals are checked against the reference, so they can vouch for the batched counts. */
  @ParameterizedTest
  @CsvSource({
    "2, 1, 1",
    "9, 9, 1",
    "27, 27, 1",
    "60, 2, 1",
    "5, 1, 0.001",
    "70, 3, 0.001",
    "70, 70, 9"
  })
  void aStepIsTheNormalisedSumOfPairMarginals(int size, int reach, double variance) {
    SplittableRandom random = new SplittableRandom(size);
    StateSpace<Integer> states = StateSpace.range(size);
    var motion =
        TransitionModel.fromWeights(
            states,
            List.of(0, 1),
            (from, a, to) ->
                Math.floorMod(to - from, size) <= reach ? .1 + random.nextDouble() : 0);
    var sensor =
        GaussianSensor.scalar(
            states,
            IntStream.range(0, size).asDoubleStream().toArray(),
            random.doubles(size, variance, 2 * variance).toArray());
    var model = HiddenModel.of(Belief.uniform(states), motion, sensor);
    var sequence =
        Sequence.of(
            random.ints(301, 0, 2).boxed().toList(), random.doubles(301, 0, size).boxed().toList());
    double[][][] counts = new double[2][size][size];
    model.smooth(
        sequence,
        step ->
            states.forEach(from ->
                step.forEachPair(
                    from, (to, p) -> counts[sequence.action(step.index())][from][to] += p)));
    var fit =
        Learner.of(model.prior(), motion, sensor)
            .holdSensor()
            .holdTransitions((from, a) -> from == 1)
            .maxIterations(1)
            .baumWelch(List.of(sequence));
    for (int k = 0; k < 2 * size * size; k++) {
      int from = k / 2 / size;
      double total = Arrays.stream(counts[k % 2][from]).sum();
      double expected =
          from == 1 || total < 1e-100
              ? motion.probability(from, k % 2, k / 2 % size)
              : counts[k % 2][from][k / 2 % size] / total;
      assertThat(fit.model().motion().probability(from, k % 2, k / 2 % size))
          .isCloseTo(expected, within(1e-9));
    }
    assertThat(fit.sensor()).isSameAs(sensor);
  }

  /** With a categorical sensor whole runs are counted at once, from messages on a common scale. */
  @ParameterizedTest
  @CsvSource({
    "2, 2, 1, 70000",
    "3, 3, 30, 2000",
    "5, 1, 1, 2000",
    "7, 7, 300, 2000",
    "8, 2, 100, 2000",
    "13, 13, 700, 500",
    "33, 33, 1, 500",
    "90, 90, 3, 100",
    "90, 1, 3, 100"
  })
  void categoricalCountsAreSumsOfMarginals(int size, int reach, double depth, int length) {
    SplittableRandom random = new SplittableRandom(size);
    StateSpace<Integer> states = StateSpace.range(size);
    double[][] moves = new double[size][size];
    double[][] sights = new double[size][5];
    for (int i = 0; i < size; i++) {
      for (int k = 0; k <= reach; k++) {
        moves[i][(i + k) % size] = .1 + random.nextDouble();
      }
      Arrays.setAll(sights[i], z -> Math.exp(-depth * random.nextDouble()));
    }
    var sensor = CategoricalSensor.of(states, List.of(0, 1, 2, 3, 4), shares(sights));
    var model =
        HiddenModel.of(Belief.uniform(states), MarkovChain.of(states, shares(moves)), sensor);
    var sequence = Sequence.of(random.ints(length, 0, 6).mapToObj(z -> z < 5 ? z : null).toList());
    double[][] pairs = new double[size][size];
    double[][] seen = new double[size][5];
    model.smooth(
        sequence,
        step -> {
          Integer z = sequence.observation(step.index());
          for (int i : states) {
            if (z != null) {
              seen[i][z] += step.probability(i);
            }
            if (step.hasPairs()) {
              step.forEachPair(i, (to, p) -> pairs[i][to] += p);
            }
          }
        });
    var fit =
        Learner.of(model.prior(), model.motion(), sensor)
            .maxIterations(1)
            .baumWelch(List.of(sequence));
    for (int i : states) {
      if (Math.min(Arrays.stream(pairs[i]).sum(), Arrays.stream(seen[i]).sum()) > 1e-90) {
        assertThat(
                IntStream.range(0, size)
                    .mapToDouble(to -> fit.model().motion().probability(i, NoAction.NONE, to))
                    .toArray())
            .containsExactly(shares(pairs)[i], within(1e-10));
        assertThat(IntStream.range(0, 5).mapToDouble(z -> fit.sensor().likelihood(i, z)).toArray())
            .containsExactly(shares(seen)[i], within(1e-10));
      }
    }
  }

  private static double[][] shares(double[][] weights) {
    return Arrays.stream(weights)
        .map(row -> Arrays.stream(row).map(w -> w / Arrays.stream(row).sum()).toArray())
        .toArray(double[][]::new);
  }

  @Test
  void threadsChangeNoBitAndCancellingKeepsTheLastScoredModel() {
    SplittableRandom random = new SplittableRandom(1);
    var truth = HiddenModel.of(Belief.uniform(TWO), CHAIN, SYMBOLS);
    var sequences =
        random.ints(40, 1, 2_000).boxed().toList().stream()
            .map(n -> truth.simulate(n, random).sequence())
            .toList();
    var alone = learner().maxIterations(3).baumWelch(sequences);
    try (ExecutorService pool = Executors.newFixedThreadPool(3)) {
      assertThat(learner().maxIterations(3).executor(pool).baumWelch(sequences).trace())
          .isEqualTo(alone.trace());
    }
    List<Fit.Iteration> seen = new ArrayList<>();
    var cancelled =
        learner().onProgress(seen::add).cancelWhen(() -> seen.size() == 3).baumWelch(sequences);
    assertThat(cancelled.ending()).isEqualTo(Fit.Ending.CANCELLED);
    assertThat(cancelled.trace()).isEqualTo(seen).isEqualTo(alone.trace().subList(0, 3));
    assertThat(sequences.stream().mapToDouble(cancelled.model()::logLikelihood).sum())
        .isCloseTo(cancelled.logLikelihood(), within(1e-7));
  }

  static final class HundredStates {
    public static void main(String[] args) {
      SplittableRandom random = new SplittableRandom(1);
      StateSpace<Integer> states = StateSpace.range(100);
      Learner.of(
              Belief.uniform(states),
              MarkovChain.fromWeights(states, (a, b) -> 1 + random.nextDouble()),
              CategoricalSensor.uniform(states, List.of(0, 1)))
          .maxIterations(1)
          .baumWelch(List.of(Sequence.of(random.ints(10_000, 0, 2).boxed().toList())));
    }
  }

  @Test
  void aHundredStatesAndTenThousandStepsFitASmallHeap() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process process =
        new ProcessBuilder(
                java,
                "-Xmx64m",
                "-cp",
                System.getProperty("java.class.path"),
                HundredStates.class.getName())
            .redirectErrorStream(true)
            .start();
    assertThat(process.inputReader().lines()).isEmpty();
    assertThat(process.waitFor()).isZero();
  }
}

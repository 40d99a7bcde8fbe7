package io.github.bayesfilter.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.HiddenModel;
import io.github.bayesfilter.HmmFilter;
import io.github.bayesfilter.MarkovChain;
import io.github.bayesfilter.NoAction;
import io.github.bayesfilter.Sequence;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.Trajectory;
import io.github.bayesfilter.engine.Weights;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.PoissonDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SensorsTest {
  private static final StateSpace<Integer> TWO = StateSpace.range(2);
  private static final MarkovChain<Integer> STICKY =
      MarkovChain.tabulate(TWO, (a, b) -> a.equals(b) ? .9 : .1);
  private static final GaussianSensor<Integer, double[]> FULL =
      GaussianSensor.full(
          TWO,
          new double[][] {{0, 0}, {4, 1}},
          new double[][][] {{{2, 1}, {1, 2}}, {{1, -.5}, {-.5, 1}}});

  private record Reading(Double level, Integer count) {}

  private static GaussianSensor<Integer, Double> normal(
      double first, double second, double variance) {
    return GaussianSensor.scalar(
        TWO, new double[] {first, second}, new double[] {variance, variance});
  }

  private static <Z, M extends LearnableSensor<Integer, Z, M>> Fit<Integer, NoAction, Z, M> learn(
      M start, Sequence<NoAction, Z> data, double pseudocount) {
    List<Fit.Iteration> seen = new ArrayList<>();
    var fit =
        Learner.of(Belief.uniform(TWO), STICKY, start)
            .pseudocount(pseudocount)
            .restarts(3, new SplittableRandom(1))
            .maxIterations(60)
            .onProgress(seen::add)
            .baumWelch(List.of(data));
    assertThat(seen).allMatch(iteration -> Double.isFinite(iteration.objective()));
    assertThat(fit.ending()).as("the objective never falls").isNotEqualTo(Fit.Ending.STALLED);
    return fit;
  }

  private static <Z, M extends LearnableSensor<Integer, Z, M>> void assertRecovers(
      M truth, M start) {
    var model = HiddenModel.of(Belief.uniform(TWO), STICKY, truth);
    var log = model.simulate(2_000, new SplittableRandom(2));
    for (int t = 0; t < 50; t++) {
      Z z = log.sequence().observation(t);
      assertThat(truth.likelihoods(TWO, z, new Weights(2)).getLog(t % 2))
          .isCloseTo(truth.logLikelihood(t % 2, z), within(1e-9));
    }
    double expected = model.logLikelihood(log.sequence());
    assertThat(learn(start, log.sequence(), 0).logLikelihood()).isBetween(expected, expected + 20);
    var counted =
        Learner.of(Belief.uniform(TWO), STICKY, start)
            .restarts(3, new SplittableRandom(1))
            .count(List.of(log));
    assertThat(counted.model().logLikelihood(log.sequence()))
        .isBetween(expected - 3, expected + 20);
  }

  @Test
  void densitiesAgreeWithOtherImplementations() {
    assertThat(normal(1, 2, 9).logLikelihood(1, -400.0))
        .isCloseTo(NormalDistribution.of(2, 3).logDensity(-400), within(1e-9));
    // By hand: the determinant is 3, and (1, 2) is at a squared distance of 2.
    assertThat(FULL.logLikelihood(0, new double[] {1, 2}))
        .isCloseTo(-1 - Math.log(2 * Math.PI * Math.sqrt(3)), within(1e-12));
    for (int count : new int[] {0, 7, 4095, 4096, 1_000_000_000}) {
      assertThat(PoissonSensor.of(TWO, 1, count + .5).logLikelihood(1, count))
          .isCloseTo(PoissonDistribution.of(count + .5).logProbability(count), within(1e-10));
    }
    var far = MixtureSensor.of(List.of(normal(0, 100, 1), normal(1, 200, 1)));
    assertThat(far.likelihoods(TWO, 200.0, new Weights(2)).getLog(0))
        .isCloseTo(Math.log(.5) + NormalDistribution.of(1, 1).logDensity(200), within(1e-8));
  }

  @Test
  void everyFamilyRecoversTheModelThatMadeItsData() {
    assertRecovers(
        CategoricalSensor.of(TWO, List.of(0, 1, 2), new double[][] {{.8, .1, .1}, {.1, .2, .7}}),
        CategoricalSensor.uniform(TWO, List.of(0, 1, 2)));
    assertRecovers(PoissonSensor.of(TWO, 2, 9), PoissonSensor.of(TWO, 1, 1));
    assertRecovers(normal(1e9, 1e9 + 3, 1), GaussianSensor.scalar(TWO));
    assertRecovers(normal(0, 3e-9, 1e-18), GaussianSensor.scalar(TWO));
    assertRecovers(
        GaussianSensor.diagonal(
            TWO, new double[][] {{0, 0}, {3, 50}}, new double[][] {{1, 900}, {2, 400}}),
        GaussianSensor.diagonal(TWO, 2));
    assertRecovers(FULL, GaussianSensor.full(TWO, 2));
    assertRecovers(
        MixtureSensor.of(List.of(normal(0, 10, 1), normal(5, 16, 1))),
        MixtureSensor.of(List.of(normal(1, 9, 4), normal(3, 14, 4))));
    assertRecovers(
        product(normal(0, 2, 1), PoissonSensor.of(TWO, 2, 5)),
        product(GaussianSensor.scalar(TWO), PoissonSensor.of(TWO, 1, 1)));
  }

  private static ProductSensor<Integer, Reading> product(
      GaussianSensor<Integer, Double> level, PoissonSensor<Integer> count) {
    return ProductSensor.<Integer, Reading, Double>of(Reading::level, level)
        .and(Reading::count, count)
        .assembledBy(parts ->
            new Reading(
                parts.hashCode() % 3 == 0 ? null : (Double) parts.getFirst(),
                (Integer) parts.get(1)));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7})
  void degenerateDataNeverCollapsesAVarianceOrLowersTheObjective(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Double> values =
        random
            .doubles(3 + 20 * seed)
            .map(x -> x < .7 || seed == 0 ? 0 : x > .98 ? 1e5 : Math.rint(9 * x))
            .boxed()
            .toList();
    var scalar = learn(normal(0, 1, 1e-60).withVarianceFloor(.01), Sequence.of(values), seed % 2);
    assertThat(Math.min(scalar.sensor().variance(0), scalar.sensor().variance(1))).isEqualTo(.01);
    learn(
        MixtureSensor.of(List.of(normal(0, 1, 1), normal(5, 1e6, 1))),
        Sequence.of(values),
        seed % 2);
    learn(
        PoissonSensor.of(TWO, 1e-30, 3),
        Sequence.of(values.stream().map(Double::intValue).toList()),
        0);
    var collinear =
        learn(
            GaussianSensor.full(TWO, 3),
            Sequence.of(
                values.stream()
                    .map(x -> new double[] {Math.min(x, 50), 2 * Math.min(x, 50), 7})
                    .toList()),
            0);
    assertThat(collinear.sensor().variance(0)[2]).isGreaterThan(4e-7);
  }

  @Test
  void heldParametersStay() {
    var data = Sequence.of(List.of(1.0, 2.0, 8.0, 9.0));
    assertThat(learn(normal(0, 7, 1).holdingMeans(), data, 0).sensor().mean(1)).isEqualTo(7);
    var fit = learn(normal(0, 7, 3).holdingVariances(), data, 0);
    assertThat(fit.sensor().variance(1)).isEqualTo(3);
    assertThat(fit.parameters()).isEqualTo(5);
  }

  @Test
  void mistakesAreNamed() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> normal(0, 1, 0))
        .withMessageContaining("variance of state 0");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PoissonSensor.of(TWO, 1, -1))
        .withMessageContaining("rate of state 1");
    assertThatIllegalArgumentException()
        .isThrownBy(() ->
            GaussianSensor.full(
                TWO, new double[2][2], new double[][][] {{{1, 0}, {0, 1}}, {{1, 2}, {2, 1}}}))
        .withMessageContaining("state 1 is not positive definite");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> learn(normal(0, 1, 1), Sequence.of(List.of(1.0, Double.NaN)), 0))
        .withMessageContaining("At index 1: The reading is NaN");
  }

  @Test
  void theDefaultFloorLeavesNarrowStatesAloneAndStopsAtTheDatasResolution() {
    Random random = new Random(1);
    List<Integer> labels = IntStream.range(0, 50_000).mapToObj(t -> t / 500 == 37 ? 1 : 0).toList();
    double[] data =
        labels.stream()
            .mapToDouble(s ->
                s == 0 ? 101_325 + .01 * random.nextGaussian() : 2e5 + 5 * random.nextGaussian())
            .toArray();
    double[] reused = new double[1];
    var sequence =
        Sequence.<double[]>computed(
            data.length,
            t -> {
              reused[0] = data[t];
              return reused;
            });
    var fit =
        Learner.of(Belief.uniform(TWO), STICKY, GaussianSensor.full(TWO, 1))
            .count(List.of(new Trajectory<>(labels, sequence)));
    assertThat(fit.sensor().variance(0)[0]).isCloseTo(1e-4, withinPercentage(3));
    assertThat(fit.sensor().variance(1)[0]).isCloseTo(25, withinPercentage(20));
    assertThat(fit.model().prior().probability(1)).isEqualTo(.5);
    assertThat(
            learn(normal(0, 7, 1), Sequence.of(List.of(1.0, 1.0, 1.0, 8.0, 9.0)), 0)
                .sensor()
                .variance(0))
        .isCloseTo(1 / 12.0, within(1e-12));
    assertThatIllegalArgumentException()
        .isThrownBy(() ->
            Learner.of(Belief.uniform(TWO), STICKY, GaussianSensor.full(TWO, 1))
                .baumWelch(List.of(sequence)))
        .withMessageContaining("start alike");
  }

  @Test
  void aCategoricalSensorTakesIndices() {
    var sensor = CategoricalSensor.of(TWO, List.of("a", "b"), new double[][] {{.8, .2}, {.4, .6}});
    var filter =
        HmmFilter.of(Belief.uniform(TWO), MarkovChain.tabulate(TWO, (from, to) -> 0.5), sensor);
    filter.indexed().update(0, 1);
    assertThat(filter.probability(0)).isCloseTo(0.25, within(1e-12));
  }
}

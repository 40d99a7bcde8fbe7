package io.github.bayesfilter;

import static io.github.bayesfilter.Models.CHAIN;
import static io.github.bayesfilter.Models.EXACT;
import static io.github.bayesfilter.Models.START;
import static io.github.bayesfilter.Models.SYMBOLS;
import static io.github.bayesfilter.Models.TWO;
import static io.github.bayesfilter.Models.hmm;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.bayesfilter.particle.ParticleFilter;
import io.github.bayesfilter.particle.Resampling;
import io.github.bayesfilter.particle.SamplingModel;
import io.github.bayesfilter.particle.VectorParticleFilter;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ParticleFilterTest {
  /** The observation lists the likelihood of each particle's number. */
  private static final MeasurementModel<Integer, double[]> LISTED = (state, z) -> z[state];

  private static ParticleFilter<Integer, String, double[]> numbered(
      int count, RandomGenerator random) {
    AtomicInteger next = new AtomicInteger();
    return ParticleFilter.of(
        count, _ -> next.getAndIncrement(), (from, action, unused) -> from, LISTED, random);
  }

  private static double[] copies(ParticleFilter<Integer, ?, ?> filter) {
    double[] copies = new double[filter.size()];
    IntStream.range(0, filter.size()).forEach(i -> copies[filter.particle(i)]++);
    return copies;
  }

  @ParameterizedTest
  @EnumSource
  void meanCopiesFollowTheWeights(Resampling method) {
    SplittableRandom random = new SplittableRandom(1);
    double[] mean = new double[4];
    for (int run = 0; run < 20_000; run++) {
      var filter = numbered(4, random);
      filter.useResampling(method, 1);
      filter.correct(new double[] {0.5, 0.3, 0.15, 0.05});
      filter.predict("stay");
      double[] copies = copies(filter);
      Arrays.setAll(mean, i -> mean[i] + copies[i] / 20_000);
    }
    assertThat(mean).containsExactly(new double[] {2, 1.2, 0.6, 0.2}, within(0.015));
  }

  @ParameterizedTest
  @EnumSource
  void weightOfZeroIsNeverDrawn(Resampling method) {
    for (long bits : new long[] {-1, 0}) {
      double[] weights = new double[11];
      Arrays.fill(weights, 0.1);
      weights[bits == 0 ? 0 : 10] = 0;
      var filter = numbered(11, () -> bits);
      filter.useResampling(method, 0.5);
      filter.correct(weights);
      filter.resample();
      assertThat(copies(filter)[bits == 0 ? 0 : 10]).isZero();
    }
  }

  @Test
  void systematicResamplingGivesWholeSharesExactly() {
    var filter = numbered(4, new SplittableRandom(1));
    filter.correct(new double[] {0.5, 0.25, 0.25, 0});
    assertThat(filter.effectiveSampleSize()).isCloseTo(8.0 / 3, EXACT);
    filter.resample();
    assertThat(copies(filter)).containsExactly(2, 1, 1, 0);
    assertThat(filter.weight(3)).isEqualTo(0.25);
  }

  @Test
  void evidenceUsesTheWeightsCarriedOver() {
    var filter = numbered(2, new SplittableRandom(1));
    filter.update("stay", new double[] {0.9, 0.1});
    filter.update("stay", new double[] {0.9, 0.1});
    assertThat(Math.exp(filter.logLikelihood())).isCloseTo(0.41, EXACT);
    assertThat(filter.evidence()).isCloseTo(0.82, EXACT);
  }

  @Test
  void depletionAndFailureChangeNothingAndRefillHelps() {
    var filter = numbered(4, new SplittableRandom(1));
    filter.update("stay", new double[] {1, 0, 0, 0});
    double[] elsewhere = {0, 1, 0, 0};
    assertThatExceptionOfType(ImpossibleObservationException.class)
        .isThrownBy(() -> filter.update("stay", elsewhere))
        .withMessageContainingAll("step 2", "depleted", "refill");
    assertThat(filter.tryCorrect(elsewhere)).isFalse();
    assertThatThrownBy(() -> filter.update("stay", new double[] {-1}))
        .hasMessageContaining("in state 0 is NaN");
    assertThat(copies(filter)).containsExactly(1, 1, 1, 1);
    assertThat(List.of(filter.steps(), filter.weight(0), filter.evidence()))
        .containsExactly(1L, 1.0, 0.25);
    filter.refill(0.25, _ -> 1);
    assertThat(copies(filter)).containsExactly(3, 1, 0, 0);
    filter.update("stay", elsewhere);
    assertThat(filter.probabilityThat(state -> state == 1)).isEqualTo(1);
  }

  @ParameterizedTest
  @EnumSource
  void convergesToTheExactFilter(Resampling method) {
    var exact = hmm();
    var filter =
        ParticleFilter.of(
            50_000, START::sample, SamplingModel.of(TWO, CHAIN), SYMBOLS, new SplittableRandom(1));
    filter.useResampling(method, 0.5);
    for (Integer symbol : Arrays.asList(0, 1, 1, null, 0, 0, 1, 0)) {
      exact.update(symbol);
      filter.update(NoAction.NONE, symbol);
      assertThat(filter.marginal(TWO, state -> state).probability(0))
          .isCloseTo(exact.probability(0), within(0.01));
      assertThat(filter.logLikelihood()).isCloseTo(exact.logLikelihood(), within(0.03));
    }
  }

  @Test
  void vectorsMatchTheKalmanFilterAndAllocateNothing() {
    var filter =
        VectorParticleFilter.<Double, Double>ofVectors(
            40_000,
            random -> new double[] {random.nextGaussian(), 0},
            (state, push, random) -> {
              state[1] = state[0];
              state[0] += push + random.nextGaussian();
            },
            MeasurementModel.fromLog((state, z) -> -2_000 - 0.5 * (state[0] - z) * (state[0] - z)),
            new SplittableRandom(1));
    filter.update(1.0, 4.0);
    assertThat(filter.mean()).containsExactly(new double[] {3, 1}, within(0.03));
    assertThat(filter.covariance()[0])
        .containsExactly(new double[] {2.0 / 3, 1.0 / 3}, within(0.03));
    assertThat(filter.logLikelihood()).isCloseTo(-2_001.5 - Math.log(3) / 2, within(0.03));
    assertThatThrownBy(() -> filter.predict(Double.NaN)).hasMessageContaining("expected finite");
    Double zero = 0.0;
    AllocationTest.assertAllocatesNothing(() -> filter.update(zero, zero));
  }
}

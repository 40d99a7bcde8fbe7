package io.github.bayesfilter;

import static io.github.bayesfilter.Models.CAMERA;
import static io.github.bayesfilter.Models.CHAIN;
import static io.github.bayesfilter.Models.DOORS;
import static io.github.bayesfilter.Models.EXACT;
import static io.github.bayesfilter.Models.MOTION;
import static io.github.bayesfilter.Models.PERFECT;
import static io.github.bayesfilter.Models.TWO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("conformance")
class FilterBankTest {
  private static final int NONE = FilterBank.NONE;

  @ParameterizedTest
  @EnumSource
  void eachFilterFollowsTheReference(Shape shape) {
    for (int size : new int[] {1, 2, 5, 11, 43}) {
      SplittableRandom random = new SplittableRandom(size);
      StateSpace<Integer> states = StateSpace.range(size);
      double[][][] matrices = {shape.matrix(size, random), Shape.IDENTITY.matrix(size, random)};
      double[][] logs = {
        Shape.logs(size, 9, 0, random),
        Shape.logs(size, 60, 0, random),
        Shape.logs(size, 2, 0.7, random),
        Shape.logs(size, 2_000, 0, random),
        new double[size]
      };
      Arrays.fill(logs[4], 50);
      var sensor =
          MeasurementModel.fromWeights(
              states,
              List.of(0, 1, 2, 3, 4),
              MeasurementModel.<Integer, Integer>fromLog((state, z) -> logs[z][state]));
      int count = size == 2 ? 1_043 : 21;
      var bank =
          FilterBank.of(
              count,
              Belief.uniform(states),
              TransitionModel.of(states, List.of(0, 1), matrices),
              sensor);
      List<Reference> references =
          Stream.generate(() -> new Reference(new double[size])).limit(count).toList();
      double[][][] logMatrices = {
        Reference.log(Shape.IDENTITY.matrix(size, random)),
        Reference.log(matrices[0]),
        Reference.log(matrices[1])
      };
      for (int step = 0; step < 80; step++) {
        int[] actions = step % 2 == 0 ? new int[count] : random.ints(count, NONE, 2).toArray();
        int[] observations =
            IntStream.range(0, count)
                .map(i -> random.nextInt(9) == 0 ? i % 5 : random.nextInt(NONE, 2))
                .toArray();
        int[] impossible =
            IntStream.range(0, count)
                .filter(i ->
                    !references
                        .get(i)
                        .update(
                            logMatrices[actions[i] + 1],
                            observations[i] == NONE ? new double[size] : logs[observations[i]]))
                .toArray();
        assertThat(bank.update(actions, observations)).isEqualTo(impossible);
        for (int i = step % 7; i < count; i += 7) {
          Reference.assertBelief(
              bank.belief(i), references.get(i).logBelief, size + " states, filter " + i);
          Reference.assertLog(
              bank.logLikelihood(i), references.get(i).logLikelihood, "log-likelihood");
        }
      }
    }
  }

  /** Past 64 states and 240 filters a product takes several tiles, and past 480 several blocks. */
  @ParameterizedTest
  @ValueSource(ints = {65, 131, 258})
  void aLargeBankEqualsSingleFilters(int size) {
    SplittableRandom random = new SplittableRandom(size);
    StateSpace<Integer> states = StateSpace.range(size);
    var motion = TransitionModel.of(states, List.of(0), Shape.POSITIVE.matrix(size, random));
    var sensor =
        MeasurementModel.fromWeights(states, List.of(0, 1, 2), (state, z) -> random.nextDouble());
    int count = 751;
    var bank = FilterBank.of(count, Belief.uniform(states), motion, sensor);
    List<int[]> steps = Stream.generate(() -> random.ints(count, 0, 3).toArray()).limit(4).toList();
    steps.forEach(observations -> bank.update(new int[count], observations));
    for (int i = 0; i < count; i++) {
      var single = BayesFilter.of(Belief.uniform(states), motion, sensor);
      for (int[] observations : steps) {
        single.update(0, observations[i]);
      }
      Belief<Integer> expected = single.belief();
      Reference.assertBelief(
          bank.belief(i),
          IntStream.range(0, size).mapToDouble(expected::logProbability).toArray(),
          "filter " + i);
      Reference.assertLog(bank.logLikelihood(i), single.logLikelihood(), "log-likelihood");
    }
  }

  @Test
  void impossibleOrBadInputDisturbsNoOne() {
    var sensor = MeasurementModel.tabulate(TWO, List.of(0, 1), PERFECT);
    var bank = FilterBank.of(3, Belief.certain(TWO, 0), CHAIN, sensor);
    assertThat(bank.logLikelihood(0)).isZero();
    assertThat(bank.update(new int[] {0, 0, NONE}, new int[] {0, 1, NONE})).containsExactly(1);
    assertThatThrownBy(() -> bank.update(new int[3], new int[] {0, 0, 2}))
        .hasMessage("The observation index of filter 2 is 2; expected -1 to 1");
    assertThat(bank.update(new int[3], new int[] {NONE, NONE, NONE})).isEmpty();
    assertThat(bank.probability(0, 0)).isCloseTo(0.7, EXACT);
    assertThat(bank.probability(1, 0)).isEqualTo(1);
    assertThat(bank.probability(2, 0)).isEqualTo(1);
    bank.reset(0);
    bank.resume(1, Belief.certain(TWO, 1));
    bank.update(new int[3], new int[] {NONE, NONE, NONE});
    assertThat(bank.probability(0, 0)).isEqualTo(1);
    assertThat(bank.mostLikely(1)).isEqualTo(1);
    assertThat(bank.probability(1, 0)).isCloseTo(0.4, EXACT);
  }

  @Test
  void longRunLosesNoDoorAndAllocatesNothing() {
    var bank = FilterBank.of(40, Belief.uniform(DOORS), MOTION, CAMERA);
    int[] zeros = new int[40];
    int[] ones = IntStream.range(0, 40).map(i -> 1).toArray();
    for (int step = 0; step < 4_000; step++) {
      bank.update(zeros, step < 1_000 ? zeros : ones);
    }
    assertThat(bank.logLikelihood(39)).isCloseTo(-2279.561714, within(5e-7));
    AllocationTest.assertAllocatesNothing(() -> {
      for (int step = 0; step < 500; step++) {
        bank.update(ones, zeros);
      }
    });
  }
}

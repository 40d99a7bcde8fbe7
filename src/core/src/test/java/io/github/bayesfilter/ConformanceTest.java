package io.github.bayesfilter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.engine.Weights;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables and lambdas against the reference, at sizes around each vector and panel width. */
@Tag("conformance")
class ConformanceTest {
  private static final List<Integer> ACTIONS = List.of(0, 1);

  static Stream<Arguments> shapesAndSizes() {
    return IntStream.of(1, 2, 3, 4, 5, 7, 8, 9, 13, 16, 17, 24, 25, 32, 33, 41, 50, 63, 65, 97, 131)
        .boxed()
        .flatMap(size -> Arrays.stream(Shape.values()).map(shape -> Arguments.of(shape, size)));
  }

  @Test
  @EnabledIfSystemProperty(named = "bayesfilter.expect", matches = ".+")
  void runsOnTheKernelPathThatTheBuildAskedFor() {
    assertThat(KernelPath.current().toString())
        .startsWith(System.getProperty("bayesfilter.expect"));
  }

  @ParameterizedTest
  @MethodSource("shapesAndSizes")
  void bulkOperations(Shape shape, int size) {
    SplittableRandom random = new SplittableRandom(size);
    double[][] matrix = shape.matrix(size, random);
    StateSpace<Integer> states = StateSpace.range(size);
    Transition transition = MarkovChain.of(states, matrix).bind(states).of(NoAction.NONE);
    Conformance.checkEntries(transition, matrix);
    Conformance.checkProducts(transition, matrix, random);
  }

  @ParameterizedTest
  @MethodSource("shapesAndSizes")
  void filteringWithTables(Shape shape, int size) {
    SplittableRandom random = new SplittableRandom(size);
    double[][] first = shape.matrix(size, random);
    double[][] second = shape.matrix(size, random);
    StateSpace<Integer> states = StateSpace.range(size);
    var motion = TransitionModel.of(states, ACTIONS, first, second);
    Conformance.checkFilter(states, motion, ACTIONS, List.of(first, second), 60, random);
  }

  @ParameterizedTest
  @EnumSource
  void filteringWithALambdaThatMixesShapes(Shape shape) {
    SplittableRandom random = new SplittableRandom(1);
    List<double[][]> matrices = List.of(shape.matrix(11, random), Shape.BANDED.matrix(11, random));
    TransitionModel<Integer, Integer> motion = (from, u, to) -> matrices.get(u)[from][to];
    Conformance.checkFilter(StateSpace.range(11), motion, ACTIONS, matrices, 400, random);
  }

  @ParameterizedTest
  @EnumSource(names = {"BANDED", "SCATTERED", "HUB", "HALF_ZERO"})
  void tablesOfSuccessors(Shape shape) {
    for (int size : new int[] {6, 150, 1030}) {
      SplittableRandom random = new SplittableRandom(size);
      double[][] matrix = shape.matrix(size, random);
      StateSpace<Integer> states = StateSpace.range(size);
      // Listed out of order, and in two halves.
      var chain =
          MarkovChain.fromSuccessors(
              states,
              (from, to) -> {
                for (int k = 2 * size - 1; k >= 0; k--) {
                  to.accept(k % size, matrix[from][k % size] / 2);
                }
              });
      Transition transition = chain.bind(states).of(NoAction.NONE);
      Conformance.checkEntries(transition, matrix);
      if (size < 1000 || shape == Shape.HUB) {
        Conformance.checkProducts(transition, matrix, random);
      }
    }
  }

  @Test
  void exponentialsAreRightToTheLastDigits() {
    double[] logs = Shape.logs(10_003, 590, 0.1, new SplittableRandom(1));
    logs[0] = 0;
    Weights weights = new Weights(logs.length).setLogs(logs);
    for (int i = 0; i < logs.length; i++) {
      assertThat(weights.get(i))
          .isCloseTo(Math.exp(logs[i]), within(3 * Math.ulp(Math.exp(logs[i]))));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {259, 517, 1031})
  void largeTables(int size) {
    SplittableRandom random = new SplittableRandom(size);
    var matrices =
        List.of(Shape.POSITIVE.matrix(size, random), Shape.HALF_ZERO.matrix(size, random));
    StateSpace<Integer> states = StateSpace.range(size);
    var motion = TransitionModel.of(states, ACTIONS, matrices.get(0), matrices.get(1));
    Conformance.checkFilter(states, motion, ACTIONS, matrices, 5, random);
  }

  @ParameterizedTest
  @EnumSource
  void tenThousandStepsOnATabulatedSensor(Shape shape) {
    for (int size : new int[] {2, 3, 4, 6, 10}) {
      SplittableRandom random = new SplittableRandom(size);
      double[][] matrix = shape.matrix(size, random);
      double[][] emissions = Shape.POSITIVE.matrix(size, random);
      StateSpace<Integer> states = StateSpace.range(size);
      var filter =
          BayesFilter.of(
              Belief.uniform(states),
              TransitionModel.of(states, List.of(0), matrix),
              MeasurementModel.of(states, states.asList(), emissions));
      Reference reference = new Reference(new double[size]);
      double[][] logMatrix = Reference.log(matrix);
      for (int step = 1; step <= 10_000; step++) {
        // Long runs of one symbol bury the other states, and then dig them up again.
        int symbol = random.nextInt(4) == 0 ? random.nextInt(size) : step / 2_500 % size;
        filter.update(0, symbol);
        reference.update(logMatrix, Reference.log(Reference.column(emissions, symbol)));
        if (step % 97 == 0 || step == 10_000) {
          reference.assertMatches(filter, size + " states, step " + step);
        }
      }
    }
  }
}

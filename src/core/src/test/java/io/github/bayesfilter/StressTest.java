package io.github.bayesfilter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.bayesfilter.grid.Axis;
import io.github.bayesfilter.grid.Grid;
import io.github.bayesfilter.grid.GridMotion;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StressTest {
  /** A period of two symbols has a fixed belief and evidence, so the long run has a closed form. */
  static final class BillionSteps {
    public static void main(String[] args) {
      var filter = Models.hmm();
      IndexedFilter fast = filter.indexed();
      IntStream.range(0, 1_000).forEach(step -> fast.update(0, step & 1));
      double settled = filter.logLikelihood();
      double belief = filter.probability(0);
      double period = filter.score(List.of(0, 1));
      for (int step = 0; step < 1_000_000_000; step++) {
        fast.update(0, step & 1);
      }
      System.out.println(Math.abs((filter.logLikelihood() - settled) / (5e8 * period) - 1) < 1e-12);
      System.out.println(Math.abs(filter.probability(0) - belief) < 1e-14);
      System.out.println(filter.steps());
    }
  }

  @Test
  @Tag("any-path")
  void aBillionStepsNeitherDriftNorGrow() throws Exception {
    assertThat(Jvm.run(BillionSteps.class, "-Xmx16m"))
        .containsExactly("true", "true", "1000001000");
  }

  static final class TenMillionStates {
    public static void main(String[] args) {
      int size = 10_000_000;
      StateSpace<Integer> states = StateSpace.range(size);
      var chain =
          MarkovChain.fromSuccessors(
              states,
              (from, to) ->
                  IntStream.range(0, 5).forEach(k -> to.accept((from + k * k) % size, 0.2)));
      var filter =
          HmmFilter.<Integer, Integer>of(Belief.certain(states, 0), chain, (state, z) -> 1);
      IntStream.range(0, 3).forEach(filter::update);
      System.out.println(Math.round(25 * filter.probability(1)));
    }
  }

  @Test
  @Tag("any-path")
  void tenTimesTheStatesTakeTenTimesTheHeap() throws Exception {
    assertThat(Jvm.run(TenMillionStates.class, "-Xmx2560m")).containsExactly("2");
  }

  private static <S, A, Z> List<Object> answers(
      HiddenModel<S, A, Z> model, Sequence<A, Z> sequence) {
    return List.of(
        model.smooth(sequence).belief(3),
        model.decode(sequence),
        model.logLikelihood(sequence),
        model.samplePaths(sequence, 1, new SplittableRandom(1)));
  }

  /** The threads meet a new model, so they race to build all that it builds on first use. */
  private static <S, A, Z> void assertSharable(
      Supplier<HiddenModel<S, A, Z>> models, Sequence<A, Z> sequence) throws Exception {
    List<Object> expected = answers(models.get(), sequence);
    try (ExecutorService pool = Executors.newFixedThreadPool(16)) {
      for (int round = 0; round < 3; round++) {
        HiddenModel<S, A, Z> shared = models.get();
        for (Future<List<Object>> result :
            pool.invokeAll(
                Collections.<Callable<List<Object>>>nCopies(16, () -> answers(shared, sequence)))) {
          assertThat(result.get()).isEqualTo(expected);
        }
      }
    }
  }

  @Test
  void manyThreadsShareOneModel() throws Exception {
    List<Integer> seen = new SplittableRandom(1).ints(60, 0, 5).boxed().toList();
    StateSpace<Integer> states = StateSpace.range(90);
    Supplier<MeasurementModel<Integer, Integer>> sensor =
        () ->
            MeasurementModel.fromWeights(
                states, List.of(0, 1, 2, 3, 4), (s, z) -> s % 5 == z ? 1 : 1e-40);
    for (Shape shape : List.of(Shape.POSITIVE, Shape.BANDED, Shape.FLOORED, Shape.LEFT_TO_RIGHT)) {
      assertSharable(
          () ->
              HiddenModel.of(
                  Belief.uniform(states),
                  MarkovChain.of(states, shape.matrix(90, new SplittableRandom(1))),
                  sensor.get()),
          Sequence.of(seen));
    }
    var timed =
        Sequence.of(
            seen.stream().map(z -> 0.37 * z).toList(), seen.stream().map(z -> z % 2).toList());
    assertSharable(
        () ->
            HiddenModel.of(
                Models.START,
                TransitionModel.fromRates(Models.TWO, (from, to) -> 1 + from),
                Models.SYMBOLS),
        timed);
    Axis x = Axis.wrapping("x", 0, 5, 50);
    Grid grid = Grid.of(x);
    assertSharable(
        () ->
            HiddenModel.of(
                grid.uniform(),
                GridMotion.<Double>builder(grid).shift(x, d -> d).noise(x, d -> 0.02).build(),
                grid.sensor(MeasurementModel.<double[], Integer>fromLog((at, z) -> -at[0] * z))),
        timed);
  }

  /** Fails once at each call of a user's model in turn, by an exception or by NaN. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aModelThatFailsAtAnyPointChangesNothing(boolean throwing) {
    int[] fuse = {-1};
    DoubleUnaryOperator faulty =
        p -> {
          if (fuse[0]-- == 0 && throwing) {
            throw new ArithmeticException("the user's own");
          }
          return fuse[0] == -1 && !throwing ? Double.NaN : p;
        };
    MarkovChain<Integer> chain =
        (from, to) -> faulty.applyAsDouble(Models.CHAIN.probability(from, to));
    var model =
        HiddenModel.<Integer, NoAction, Integer>of(
            Models.START, chain, (s, z) -> faulty.applyAsDouble(Models.SYMBOLS.likelihood(s, z)));
    var sequence = Sequence.of(List.of(0, 1, 1, 0));
    List<Object> expected = answers(model, sequence);
    int failures = 0;
    for (int call = 0; call < 40; call++) {
      fuse[0] = call;
      assertThatThrownBy(() -> answers(model, sequence))
          .isInstanceOf(throwing ? ArithmeticException.class : IllegalArgumentException.class);
      fuse[0] = call;
      var smoother = model.fixedLagSmoother(2);
      while (smoother.steps() < 4 || fuse[0] >= 0) {
        try {
          if (smoother.steps() < 4) {
            smoother.update(NoAction.NONE, sequence.observation((int) smoother.steps()));
          } else {
            smoother.belief(1 + call % 2);
            fuse[0] = -1;
          }
        } catch (ArithmeticException | IllegalArgumentException e) {
          failures++;
        }
      }
      assertThat(smoother.probability(0))
          .isCloseTo(model.smooth(sequence).probability(1, 0), within(1e-12));
      assertThat(answers(model, sequence)).isEqualTo(expected);
    }
    assertThat(failures).isGreaterThan(20);
  }

  @Test
  void aLogPastTheLimitIsRefusedBeforeAnyWork() {
    var model = HiddenModel.of(Models.START, Models.CHAIN, Models.SYMBOLS);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> model.smooth(Sequence.computed(Integer.MAX_VALUE, step -> 0)))
        .withMessageContaining("limit");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> model.fixedLagSmoother(Integer.MAX_VALUE))
        .withMessageContaining("memory");
  }
}

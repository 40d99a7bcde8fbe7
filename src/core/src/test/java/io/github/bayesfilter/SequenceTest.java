package io.github.bayesfilter;

import static io.github.bayesfilter.Models.PRINTED;
import static io.github.bayesfilter.Models.TWO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.bayesfilter.grid.Axis;
import io.github.bayesfilter.grid.Cell;
import io.github.bayesfilter.grid.Grid;
import io.github.bayesfilter.grid.GridMotion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SequenceTest {
  private static final HiddenModel<Integer, NoAction, Integer> MODEL =
      HiddenModel.of(Models.START, Models.CHAIN, Models.SYMBOLS);

  private static Sequence<NoAction, Integer> symbols(Integer... symbols) {
    return Sequence.of(Arrays.asList(symbols));
  }

  private static double[] firstState(Smoothed<Integer> smoothed) {
    return IntStream.range(0, smoothed.length())
        .mapToDouble(t -> smoothed.probability(t, 0))
        .toArray();
  }

  @Test
  void smoothsWithAndWithoutAGap() {
    assertThat(firstState(MODEL.smooth(symbols(0, 1, 1))))
        .containsExactly(new double[] {.7905466, .1270111, .0958329}, PRINTED);
    Smoothed<Integer> gap = MODEL.smooth(symbols(0, null, 1));
    assertThat(firstState(gap))
        .containsExactly(new double[] {.8523910, .5378756, .1570038}, PRINTED);
    assertThat(Math.exp(gap.logLikelihood())).isCloseTo(.2363, PRINTED);
    assertThat(gap.initial().probability(0)).isCloseTo(.8523910, PRINTED);
  }

  @Test
  void fixedLag() {
    var smoother = MODEL.fixedLagSmoother(1);
    smoother.update(NoAction.NONE, 0);
    assertThatIllegalStateException().isThrownBy(smoother::belief);
    double[] expected = {.8009569, .1270111, .1322164};
    for (int t = 0; t < 3; t++) {
      assertThatIllegalArgumentException().isThrownBy(() -> smoother.update(NoAction.NONE, 7));
      smoother.update(NoAction.NONE, t < 2 ? 1 : 0);
      assertThat(smoother.probability(0)).isCloseTo(expected[t], PRINTED);
    }
    var singular =
        HiddenModel.of(Models.START, MarkovChain.tabulate(TWO, (from, to) -> 0.5), Models.SYMBOLS)
            .fixedLagSmoother(1);
    singular.update(NoAction.NONE, 0);
    singular.update(NoAction.NONE, 1);
    assertThat(singular.probability(0)).isCloseTo(.8709677, PRINTED);
    AllocationTest.assertAllocatesNothing(() -> {
      for (int t = 0; t < 5_000; t++) {
        smoother.update(NoAction.NONE, t & 1);
        smoother.mostLikely();
      }
    });
  }

  @Test
  void decodesAndGivesOnePairTable() {
    DecodedPath<Integer> path = MODEL.decode(symbols(0, 1));
    assertThat(path.states()).containsExactly(0, 1);
    assertThat(path.logJoint()).isCloseTo(-2.0433025, PRINTED);
    DoubleStream.Builder pairs = DoubleStream.builder();
    MODEL.smooth(
        symbols(0, 1),
        step -> {
          for (int from = 0; from < 2 && step.hasPairs(); from++) {
            step.forEachPair(from, (to, p) -> pairs.add(p));
          }
        });
    assertThat(pairs.build().toArray())
        .containsExactly(new double[] {.180861, .620096, .015311, .183732}, within(5e-7));
  }

  @Test
  void uninformativeStepsLeaveThePrediction() {
    StateSpace<Integer> three = StateSpace.range(3);
    var chain = MarkovChain.of(three, new double[][] {{.8, .2, 0}, {0, .8, .2}, {.2, 0, .8}});
    var smoothed =
        HiddenModel.<Integer, NoAction, Integer>of(Belief.certain(three, 0), chain, (s, z) -> 1)
            .smooth(symbols(0, 0));
    assertThat(smoothed.belief(0).probabilities()).containsExactly(1, 0, 0);
    assertThat(smoothed.belief(1).probabilities())
        .containsExactly(new double[] {.8, .2, 0}, PRINTED);
  }

  @Test
  void anImpossibleSequenceGetsNoInventedAnswer() {
    var model = HiddenModel.of(Models.START, Models.STAY, Models.PERFECT);
    var sequence = symbols(0, 0, 1, 1);
    assertThat(model.logLikelihood(sequence)).isEqualTo(Double.NEGATIVE_INFINITY);
    List<Object> emitted = new ArrayList<>();
    for (Runnable call :
        List.<Runnable>of(
            () -> model.smooth(sequence),
            () -> model.smooth(sequence, emitted::add),
            () -> model.decode(sequence),
            () -> model.samplePaths(sequence, 1, new SplittableRandom(1)))) {
      assertThatExceptionOfType(ImpossibleObservationException.class)
          .isThrownBy(call::run)
          .withMessageContaining("step 3")
          .withMessageContaining("index is 2");
    }
    assertThat(emitted).isEmpty();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> MODEL.decode(symbols(0, 5)))
        .withMessageContaining("index 1")
        .withMessageContaining("observation 5");
  }

  @Test
  void oneStepAndNone() {
    assertThat(MODEL.decode(symbols(0)).states()).containsExactly(0);
    assertThat(Math.exp(MODEL.decode(symbols(0)).logJoint())).isCloseTo(.54, PRINTED);
    assertThat(MODEL.decode(symbols())).isEqualTo(new DecodedPath<>(List.of(), 0));
    assertThat(MODEL.smooth(symbols()).logLikelihood()).isZero();
    assertThat(MODEL.logLikelihood(symbols())).isZero();
  }

  @Test
  void simulatedStepsHaveTheModelsFrequencies() {
    var run = MODEL.simulate(100_000, new SplittableRandom(1));
    double inFirst = Collections.frequency(run.states(), 0) / 1e5;
    double zeros =
        IntStream.range(0, 100_000).filter(t -> run.sequence().observation(t) == 0).count() / 1e5;
    assertThat(inFirst).isCloseTo(4 / 7.0, within(0.01));
    assertThat(zeros).isCloseTo(0.6, within(0.01));
  }

  @Test
  void movesSmallerThanACellAddUpInEveryPass() {
    Axis x = new Axis("x", 0, 10, 100, false);
    Grid grid = Grid.of(x);
    var model =
        HiddenModel.of(
            Belief.certain(grid.states(), grid.cellAt(1.05)),
            GridMotion.<Double>builder(grid).shift(x, d -> d).build(),
            grid.sensor(
                MeasurementModel.<double[], Double>fromLog((at, z) -> -(at[0] - z) * (at[0] - z))));
    var sequence = Sequence.of(Collections.nCopies(2_500, 0.001), Collections.nCopies(2_500, 2.0));
    var filter = model.filter();
    Smoothed<Cell> smoothed = model.smooth(sequence);
    List<Cell> path = model.decode(sequence).states();
    for (int t = 0; t < 2_500; t++) {
      filter.update(0.001, 2.0);
      assertThat(grid.mean(smoothed.belief(t))[0]).isCloseTo(1.051 + t * 0.001, within(1e-9));
      assertThat(path.get(t)).isEqualTo(filter.mostLikely());
    }
    assertThat(smoothed.logLikelihood()).isEqualTo(filter.logLikelihood());
  }

  @Test
  void longSequencesComeBackFromCheckpointsUnchanged() {
    SplittableRandom random = new SplittableRandom(3);
    StateSpace<Integer> states = StateSpace.range(70);
    var chain = MarkovChain.of(states, Shape.BANDED.matrix(70, random));
    var sensor = MeasurementModel.of(states, states.asList(), Shape.POSITIVE.matrix(70, random));
    var model = HiddenModel.of(Belief.uniform(states), chain, sensor);
    var sequence = model.simulate(61_000, random).sequence();
    Smoothed<Integer> whole = model.smooth(sequence);
    model.smooth(
        sequence,
        step ->
            Reference.assertLog(
                step.logProbability(step.index() % 70),
                whole.logProbability(step.index(), step.index() % 70),
                "streamed"));
    DecodedPath<Integer> path = model.decode(sequence);
    double joint = -Math.log(70);
    for (int t = 0; t < sequence.length(); t++) {
      int state = path.states().get(t);
      joint +=
          sensor.logLikelihood(state, sequence.observation(t))
              + (t == 0 ? 0 : Math.log(chain.probability(path.states().get(t - 1), state)));
    }
    Reference.assertLog(path.logJoint(), joint, "the score of the path");
  }

  static final class TenMillionSteps {
    public static void main(String[] args) {
      SplittableRandom random = new SplittableRandom(1);
      StateSpace<Integer> states = StateSpace.range(32);
      double[][] rows = Shape.POSITIVE.matrix(32, random);
      var model =
          HiddenModel.of(
              Belief.uniform(states),
              MarkovChain.of(states, rows),
              MeasurementModel.of(states, states.asList(), rows));
      var sequence =
          Sequence.of(
              Arrays.asList(random.ints(10_000_000, 0, 32).boxed().toArray(Integer[]::new)));
      int[] steps = {0};
      model.smooth(sequence, step -> steps[0] += step.probability(0) > 0 ? 1 : 0);
      System.out.println(steps[0]);
    }
  }

  @Test
  @Tag("any-path")
  void streamsTenMillionStepsInASmallHeap() throws Exception {
    assertThat(Jvm.run(TenMillionSteps.class, "-Xmx256m --add-modules=jdk.incubator.vector"))
        .containsExactly("10000000");
  }

  @Test
  void aGlitchDoesNotSwampTheEvidenceAfterIt() {
    StateSpace<Integer> three = StateSpace.range(3);
    var chain = MarkovChain.of(three, new double[][] {{.9, .1, 0}, {.1, .8, .1}, {0, 0, 1}});
    var model =
        HiddenModel.of(
            Belief.certain(three, 0),
            chain,
            MeasurementModel.<Integer, Double>fromLog(
                (s, z) -> -Math.pow(z - 10 * s, 2) / (s == 2 ? 8 : 2)));
    assertThat(
            model
                .decode(Sequence.of(List.of(4294967295.0, 0.0, 10.0, 10.0, 0.0, 10.0, 20.0, 20.0)))
                .states())
        .containsExactly(0, 0, 1, 1, 0, 1, 2, 2);
  }

  /** Symbols are looked up 65,536 steps at a time, and a bare lambda has none to look up. */
  @Test
  void aLongSequenceGivesTheSameWithTablesAsWithLambdas() {
    SplittableRandom random = new SplittableRandom(3);
    List<Models.Act> actions = new ArrayList<>();
    List<Models.Sense> senses = new ArrayList<>();
    for (int t = 0; t < 140_001; t++) {
      actions.add(Models.Act.values()[random.nextInt(2)]);
      senses.add(random.nextInt(5) == 0 ? null : Models.Sense.values()[random.nextInt(2)]);
    }
    var sequence = Sequence.of(actions, senses);
    TransitionModel<Models.Door, Models.Act> motion =
        (from, act, to) -> 0.5 + (from == to ? 1 : -1) * (act == Models.Act.PUSH ? -0.2 : 0.4);
    Belief<Models.Door> prior = Belief.uniform(Models.DOORS);
    var lambdas = HiddenModel.of(prior, motion, Models.CAMERA::likelihood);
    var tables =
        HiddenModel.of(
            prior,
            TransitionModel.tabulate(Models.DOORS, List.of(Models.Act.values()), motion),
            Models.CAMERA);
    assertThat(tables.decode(sequence).logJoint())
        .isCloseTo(lambdas.decode(sequence).logJoint(), PRINTED);
    Smoothed<Models.Door> expected = lambdas.smooth(sequence);
    double[] open = new double[sequence.length()];
    tables.smooth(sequence, step -> open[step.index()] = step.probability(Models.Door.OPEN));
    assertThat(open)
        .containsExactly(
            IntStream.range(0, open.length)
                .mapToDouble(t -> expected.probability(t, Models.Door.OPEN))
                .toArray(),
            PRINTED);
  }

  /** Runs end at windows of symbols, at blocks of messages and wherever a vector is rescaled. */
  @ParameterizedTest
  @CsvSource({"POSITIVE, 2", "HALF_ZERO, 7", "POSITIVE, 33"})
  void aLongChainGivesTheSameInRunsAsStepByStep(Shape shape, int size) {
    SplittableRandom random = new SplittableRandom(size);
    StateSpace<Integer> states = StateSpace.range(size);
    var chain = MarkovChain.of(states, shape.matrix(size, random));
    var table = MeasurementModel.of(states, states.asList(), shape.matrix(size, random));
    var inRuns = HiddenModel.of(Belief.uniform(states), chain, table);
    var byStep = HiddenModel.of(Belief.uniform(states), chain, table::likelihood);
    var drawn = inRuns.simulate(131_080, random).sequence();
    var sequence =
        Sequence.computed(drawn.length(), t -> t % 11 == 8 ? null : drawn.observation(t));
    var filter = inRuns.filter();
    for (int t = 0; t < sequence.length(); t++) {
      filter.update(NoAction.NONE, sequence.observation(t));
    }
    Smoothed<Integer> whole = inRuns.smooth(sequence);
    assertThat(inRuns.logLikelihood(sequence))
        .isEqualTo(filter.logLikelihood())
        .isEqualTo(whole.logLikelihood())
        .isCloseTo(byStep.logLikelihood(sequence), PRINTED);
    double[] expected = new double[sequence.length()];
    byStep.smooth(sequence, step -> expected[step.index()] = step.logProbability(1));
    inRuns.smooth(
        sequence,
        step -> {
          Reference.assertLog(step.logProbability(1), expected[step.index()], "streamed");
          Reference.assertLog(
              whole.logProbability(step.index(), 1), expected[step.index()], "whole");
        });
    List<Integer> path = inRuns.decode(sequence).states();
    double joint = -Math.log(size);
    for (int t = 0; t < path.size(); t++) {
      Integer seen = sequence.observation(t);
      joint += seen == null ? 0 : table.logLikelihood(path.get(t), seen);
      joint += t == 0 ? 0 : Math.log(chain.probability(path.get(t - 1), path.get(t)));
    }
    assertThat(joint).isCloseTo(byStep.decode(sequence).logJoint(), within(1e-6));
  }

  /** No state ever changes, so the last step can overturn what every block before it favoured. */
  @ParameterizedTest
  @CsvSource({"2, 8193", "2, 40000", "40, 513", "40, 1025", "40, 5000"})
  void lateEvidenceRewritesTheWholePath(int size, int length) {
    StateSpace<Integer> states = StateSpace.range(size);
    var model =
        HiddenModel.of(
            Belief.uniform(states),
            MarkovChain.tabulate(states, Models.STAY),
            MeasurementModel.<Integer, Integer>fromLog((state, t) ->
                t == length - 1 ? (state == 1 ? 0 : -1e6) : state == t / 700 % size ? 0 : -1));
    assertThat(model.decode(Sequence.computed(length, t -> t)).states()).containsOnly(1);
  }

  /** Weak evidence and costly moves make paths meet only after some blocks, and within one. */
  @ParameterizedTest
  @ValueSource(doubles = {1e-3, 1e-8, 1e-15})
  void aStickyPathHasTheScoreThatIsReported(double move) {
    SplittableRandom random = new SplittableRandom(1);
    StateSpace<Integer> states = StateSpace.range(40);
    var chain = MarkovChain.tabulate(states, (from, to) -> from.equals(to) ? 1 - 39 * move : move);
    var sensor =
        MeasurementModel.fromWeights(
            states, states.asList(), (state, z) -> state.equals(z) ? 3 : 1);
    List<Integer> seen = random.ints(30_000, 0, 40).boxed().toList();
    var decoded = HiddenModel.of(Belief.uniform(states), chain, sensor).decode(Sequence.of(seen));
    List<Integer> path = decoded.states();
    double joint = -Math.log(40);
    for (int t = 0; t < path.size(); t++) {
      joint += sensor.logLikelihood(path.get(t), seen.get(t));
      joint += t == 0 ? 0 : Math.log(chain.probability(path.get(t - 1), path.get(t)));
    }
    assertThat(decoded.logJoint()).isCloseTo(joint, PRINTED);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 63, 64, 500, 65_535, 65_536, 69_999})
  void anImpossibleStepWithinARunIsNamed(int place) {
    var model =
        HiddenModel.of(
            Belief.of(Models.TWO, 1, 0),
            MarkovChain.tabulate(Models.TWO, Models.STAY),
            MeasurementModel.of(
                Models.TWO, List.of(0, 1, 2), new double[][] {{.5, .5, 0}, {.1, .1, .8}}));
    var sequence = Sequence.computed(70_000, t -> t == place ? 2 : t == place + 200 ? 7 : t & 1);
    assertThat(model.logLikelihood(sequence)).isEqualTo(Double.NEGATIVE_INFINITY);
    assertThatThrownBy(() -> model.smooth(sequence))
        .hasMessageContaining("index is " + place + ")");
    assertThatThrownBy(() -> model.decode(sequence))
        .hasMessageContaining("index is " + place + ")");
  }

  @Test
  void ofSeveralFaultsInASequenceTheFirstIsReported() {
    var model = HiddenModel.of(Models.START, Models.STAY, Models.SYMBOLS);
    IllegalStateException unreadable = new IllegalStateException("unreadable");
    IntFunction<Sequence<NoAction, Integer>> withUnknownAt =
        place ->
            Sequence.computed(
                70_000,
                t -> {
                  if (t == 66_000) {
                    throw unreadable;
                  }
                  return t == place ? 5 : t & 1;
                });
    assertThatIllegalArgumentException()
        .isThrownBy(() -> model.decode(withUnknownAt.apply(65_999)))
        .withMessageContaining("index 65999");
    var twoUnknown = Sequence.computed(900, t -> t == 300 || t == 700 ? 5 : t & 1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> model.smooth(twoUnknown))
        .withMessageContaining("index 300");
    assertThatIllegalStateException()
        .isThrownBy(() -> model.decode(withUnknownAt.apply(66_001)))
        .isSameAs(unreadable);
  }

  private record Squared(MeasurementTable<Integer, String> table)
      implements MeasurementModel<Integer, String> {
    @Override
    public double likelihood(Integer state, String observation) {
      return Math.pow(table.likelihood(state, observation), 2);
    }
  }

  @Test
  void aSensorThatWrapsATableKeepsItsOwnLikelihoods() {
    StateSpace<Integer> two = StateSpace.range(2);
    var table = MeasurementModel.of(two, List.of("a", "b"), new double[][] {{.8, .2}, {.4, .6}});
    var model =
        HiddenModel.of(
            Belief.uniform(two), MarkovChain.tabulate(two, (from, to) -> 0.5), new Squared(table));
    assertThat(model.logLikelihood(Sequence.of(List.of("a", "b"))))
        .isCloseTo(Math.log(0.4 * 0.2), within(1e-12));
  }
}

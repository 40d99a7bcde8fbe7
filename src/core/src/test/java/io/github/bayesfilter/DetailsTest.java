package io.github.bayesfilter;

import static io.github.bayesfilter.Models.CHAIN;
import static io.github.bayesfilter.Models.EXACT;
import static io.github.bayesfilter.Models.START;
import static io.github.bayesfilter.Models.SYMBOLS;
import static io.github.bayesfilter.Models.TWO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.grid.Axis;
import io.github.bayesfilter.grid.Cell;
import io.github.bayesfilter.grid.Grid;
import io.github.bayesfilter.grid.GridMotion;
import io.github.bayesfilter.grid.LineModel;
import io.github.bayesfilter.internal.AtomicFile;
import io.github.bayesfilter.particle.ParticleFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Small promises that the conformance suites do not reach. */
class DetailsTest {
  @Test
  void joinedSensorsAnswerForOneState() {
    MeasurementModel<Integer, Integer> both =
        SYMBOLS.and(SYMBOLS.reading(z -> z == 0 ? Integer.valueOf(1) : null));
    assertThat(both.likelihood(0, 0)).isCloseTo(.09, EXACT);
    assertThat(SYMBOLS.<String>reading(text -> null).likelihood(0, "")).isEqualTo(1);
  }

  @Test
  void aStreamedStepAgreesWithItself() {
    var model = HiddenModel.of(START, CHAIN, SYMBOLS);
    double[] p = new double[2];
    double total =
        model.smooth(
            Sequence.of(List.of(0, 1, 1)),
            step -> {
              step.copyProbabilities(p);
              if (step.index() == 1) {
                assertThat(
                        new double[] {
                          p[0],
                          step.probability(0),
                          step.pairProbability(0, 0) + step.pairProbability(1, 0)
                        })
                    .containsOnly(new double[] {.1270111}, Models.PRINTED);
                assertThat(Math.exp(step.logLikelihood())).isCloseTo(.209, EXACT);
              }
            });
    assertThat(Math.exp(total)).isCloseTo(.10007, EXACT);
  }

  @Test
  void aSimulatorMovesBeforeTheFirstObservationOnlyWithActions() {
    var flip =
        TransitionModel.tabulate(
            TWO, List.of("flip"), (from, action, to) -> from.equals(to) ? 0 : 1);
    assertThat(
            HiddenModel.of(Belief.certain(TWO, 0), flip, SYMBOLS)
                .simulate(2, new SplittableRandom(1))
                .states())
        .containsExactly(1, 0);
    assertThat(
            HiddenModel.of(Belief.certain(TWO, 0), MarkovChain.of(flip, "flip"), SYMBOLS)
                .simulate(2, new SplittableRandom(1))
                .states())
        .containsExactly(0, 1);
    Axis x = Axis.walled("x", 0, 10, 10);
    Grid grid = Grid.of(x);
    var world =
        HiddenModel.<Cell, Double, Double>of(
                Belief.certain(grid.states(), grid.cellAt(0)),
                GridMotion.<Double>builder(grid).shift(x, d -> d).build(),
                (cell, z) -> 1)
            .simulator(new SplittableRandom(1));
    IntStream.range(0, 30).forEach(step -> world.move(0.1));
    assertThat(world.state()).isEqualTo(grid.cellAt(3.5));
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 100})
  void successorsInAnyOrderAboveAFloorAreRenormalised(int size) {
    var table =
        TransitionModel.fromSuccessors(
            StateSpace.range(size),
            List.of(0),
            new Successors<Integer, Integer>() {
              @Override
              public void list(Integer from, Integer action, ObjDoubleConsumer<Integer> to) {
                to.accept(7, 0.5 * 1.000008);
                to.accept(2, 0.25 * 1.000008);
              }

              @Override
              public double anywhere(Integer from, Integer action) {
                return 0.25 * 1.000008;
              }
            });
    assertThat(
            IntStream.of(7, 2, 0)
                .mapToDouble(to -> table.probability(1, 0, to) - 0.25 / size)
                .toArray())
        .containsExactly(new double[] {.5, .25, 0}, EXACT);
  }

  @Test
  void anOffsetFollowsItsMassRoundAWrappingDriver() {
    Axis heading = Axis.wrapping("heading", 0, 4, 4);
    Axis x = Axis.walled("x", 0, 10, 10);
    for (Grid grid : List.of(Grid.of(heading, x), Grid.of(x, heading))) {
      int at = grid.axes().indexOf(x);
      var motion =
          GridMotion.<Integer>builder(grid)
              .shift(heading, turn -> turn)
              .shift(x, heading, (turn, h) -> 0.01 * h)
              .kernel(x, 1)
              .build();
      var filter =
          BayesFilter.of(
              Belief.certain(grid.states(), grid.cellAt(3.5, 3.5)),
              motion,
              grid.sensor(MeasurementModel.<double[], Double>fromLog((place, z) -> -place[at])));
      filter.predict(1);
      filter.update(2, 0.0);
      assertThat(filter.logLikelihood()).isCloseTo(-3.54, EXACT);
      assertThat(Grid.of(x).mean(grid.marginal(filter.belief(), x))[0]).isCloseTo(3.54, EXACT);
      assertThat(Grid.of(x, heading).mean(grid.marginal(filter.belief(), x, heading))[0])
          .isCloseTo(3.54, EXACT);
    }
    assertThat(Axis.wrapping("angle", 1, 4, 3).cellOf(-0.5)).isEqualTo(1);
  }

  @Test
  void aSensorOfLinesEqualsOneOfCells() {
    Grid grid =
        Grid.of(Axis.walled("x", 0, 3, 3), Axis.walled("y", 1, 3, 4))
            .blocking(at -> at[0] > 2 && at[1] > 2);
    var sensor =
        grid.sensor(
            new LineModel<Double>() {
              @Override
              public double likelihood(double[] at, Double z) {
                return at[0] + z * at[1];
              }

              @Override
              public void likelihoods(double[] first, double spacing, Double z, double[] line) {
                Arrays.setAll(line, k -> first[0] + z * (first[1] + k * spacing));
              }
            });
    Weights all = sensor.likelihoods(grid.states(), 2.0, new Weights(12));
    for (int cell = 0; cell < 12; cell++) {
      assertThat(all.get(cell)).isCloseTo(sensor.likelihood(grid.states().get(cell), 2.0), EXACT);
      Reference.assertLog(
          all.getLog(cell), sensor.logLikelihood(grid.states().get(cell), 2.0), cell);
    }
  }

  @Test
  void aRefillReplacesItsShareAndAMarginalHasOnlyWhatParticlesHold() {
    var filter =
        ParticleFilter.<Integer, Integer, Integer>of(
            100, r -> 0, (s, a, r) -> s, (s, z) -> 1, new SplittableRandom(1));
    filter.refill(0.25, r -> 1);
    assertThat(filter.marginal(StateSpace.range(3), s -> s).probabilities())
        .containsExactly(new double[] {.75, .25, 0}, EXACT);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 300, 5_000})
  void sumsAndRatiosOfWeightsMatchTheReference(double depth) {
    SplittableRandom random = new SplittableRandom(1);
    double[] a = Shape.logs(11, depth, 0.2, random);
    double[] b =
        Arrays.stream(Shape.logs(11, depth, 0.2, random)).map(log -> log + depth / 2).toArray();
    Weights sum = new Weights(11).setLogs(a).add(new Weights(11).setLogs(b));
    double[] ratios = new double[11];
    new Weights(11).setLogs(a).copyRatios(sum, ratios);
    for (int i = 0; i < 11; i++) {
      double expected = Reference.logSum(new double[] {a[i], b[i]});
      Reference.assertLog(sum.getLog(i), expected, "sum");
      Reference.assertLog(
          ratios[i], a[i] == Reference.NEVER ? 0 : Math.exp(a[i] - expected), "ratio");
    }
  }

  @Test
  void aStiffChainIsSmoothedAndDecodedThroughEntriesBelowADouble() {
    var motion = TransitionModel.fromRates(TWO, (from, to) -> from == 0 ? 1 : 0);
    var model =
        HiddenModel.of(
            Belief.uniform(TWO),
            motion,
            MeasurementModel.<Integer, Double>fromLog((state, cost) -> -state * cost));
    var sequence = Sequence.of(List.of(1e6, 1e6), List.of(0.0, 2.5e6));
    assertThat(model.decode(sequence).states()).containsExactly(0, 0);
    Reference.assertLog(
        model.smooth(sequence).logProbability(0, 1), -5e5 + Math.log(2), "the other path");
  }

  @Test
  void aReplacedFileKeepsItsLinkAndItsPermissions(@TempDir Path folder) throws IOException {
    assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("posix"));
    var secret = PosixFilePermissions.fromString("rw-------");
    Path file =
        Files.setPosixFilePermissions(Files.writeString(folder.resolve("file"), "old"), secret);
    AtomicFile.write(
        Files.createSymbolicLink(folder.resolve("link"), file), out -> out.write("new"));
    assertThat(file).hasContent("new");
    assertThat(Files.getPosixFilePermissions(file)).isEqualTo(secret);
  }
}

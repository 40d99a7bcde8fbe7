package io.github.bayesfilter.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.HiddenModel;
import io.github.bayesfilter.MarkovChain;
import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.NoAction;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.TransitionModel;
import io.github.bayesfilter.grid.Axis;
import io.github.bayesfilter.grid.Grid;
import io.github.bayesfilter.grid.GridMotion;
import io.github.bayesfilter.internal.AtomicFile;
import io.github.bayesfilter.learning.CategoricalSensor;
import io.github.bayesfilter.learning.GaussianSensor;
import io.github.bayesfilter.learning.MixtureSensor;
import io.github.bayesfilter.learning.PoissonSensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatsTest {
  private static final Path STORED = Path.of("src", "test", "resources");
  private static final StateSpace<String> STATES = StateSpace.of(List.of("calm", "=storm"));

  @TempDir Path folder;

  /** The model of the stored samples, which has a sensor of every kind. */
  static HiddenModel<String, NoAction, List<Object>> everyKind() {
    double[][] ones = {{1}, {2}};
    var sensor =
        Channel.product(
            List.of(
                CategoricalSensor.of(
                    STATES, List.of("a", "b"), new double[][] {{.9, .1}, {.2, .8}}),
                PoissonSensor.of(STATES, 1, 7.5),
                GaussianSensor.full(
                    STATES,
                    new double[][] {{0, 0}, {1, 2}},
                    new double[][][] {{{2, 1}, {1, 2}}, {{1, 0}, {0, 1}}}),
                MixtureSensor.of(
                    List.of(
                        GaussianSensor.diagonal(STATES, ones, ones),
                        GaussianSensor.diagonal(STATES, 1)),
                    new double[][] {{.25, .75}, {.5, .5}})));
    return HiddenModel.of(
        Belief.of(STATES, .75, .25),
        MarkovChain.of(STATES, new double[][] {{.75, .25}, {0, 1}}),
        sensor);
  }

  static List<Object> stormy(int step) {
    return Arrays.asList(
        "b", 9 + step % 3, step % 2 == 0 ? null : new double[] {1, 2}, new double[] {2});
  }

  @Test
  void theStoredSamplesOfVersionOneOpenWhole() throws IOException {
    NamedModel stored = ModelFormat.read(STORED.resolve("model-1.json"));
    var resumed = stored.model().filter();
    CheckpointFormat.resume(resumed, stored.id(), STORED.resolve("checkpoint-1.json"));
    resumed.update(NoAction.NONE, stormy(100));
    var unbroken = everyKind().filter();
    IntStream.rangeClosed(0, 100).forEach(step -> unbroken.update(NoAction.NONE, stormy(step)));
    assertThat(resumed.steps()).isEqualTo(101);
    assertThat(resumed.logProbability("calm"))
        .isLessThan(-1000)
        .isCloseTo(unbroken.logProbability("calm"), within(1e-9));
    assertThat(resumed.logLikelihood()).isCloseTo(unbroken.logLikelihood(), within(1e-9));
    assertThat(ModelFormat.toJson(everyKind(), List.of("symbol", "count", "x", "y", "level")))
        .isEqualToIgnoringWhitespace(Files.readString(STORED.resolve("model-1.json")));
  }

  private <S, A, Z> void assertResumesToTheBit(
      HiddenModel<S, A, Z> model, A action, IntFunction<Z> seen) throws IOException {
    var unbroken = model.filter();
    var broken = model.filter();
    for (int step = 0; step < 2_000; step++) {
      if (step % 97 == 0) {
        CheckpointFormat.write(broken, "m", folder.resolve("c.json"));
        broken = model.filter();
        CheckpointFormat.resume(broken, "m", folder.resolve("c.json"));
      }
      assertThat(
              List.of(
                  broken.belief(),
                  broken.predicted(),
                  broken.logEvidence(),
                  broken.logLikelihood()))
          .isEqualTo(
              List.of(
                  unbroken.belief(),
                  unbroken.predicted(),
                  unbroken.logEvidence(),
                  unbroken.logLikelihood()));
      unbroken.update(action, seen.apply(step));
      broken.update(action, seen.apply(step));
    }
  }

  @Test
  void aResumedFilterCarriesOnToTheBit() throws IOException {
    assertResumesToTheBit(everyKind(), NoAction.NONE, FormatsTest::stormy);
    assertResumesToTheBit(
        ModelFormat.read(Path.of("../../samples/door.json")).model(),
        "do-nothing",
        step -> List.of(step < 800 ? "open" : "closed"));
    Axis x = Axis.wrapping("x", 0, 1, 20);
    Grid grid = Grid.of(x);
    assertResumesToTheBit(
        HiddenModel.of(
            grid.uniform(),
            GridMotion.<Double>builder(grid).shift(x, d -> d).build(),
            grid.sensor(
                MeasurementModel.<double[], Double>fromLog((at, z) -> -Math.abs(at[0] - z)))),
        0.013,
        step -> 0.4);
  }

  @Test
  void aCheckpointOfAnotherModelOrVersionOrADamagedOneIsRefused() throws IOException {
    Path file = folder.resolve("c.json");
    var filter = everyKind().filter();
    CheckpointFormat.write(filter, "one", file);
    String text = Files.readString(file);
    filter.update(NoAction.NONE, stormy(0));
    assertThatThrownBy(() -> CheckpointFormat.resume(filter, "two", file))
        .hasMessageContaining("another model");
    for (var change : Map.of("\"version\" : 2", "upgrade", "0.5, 0.25", "damaged").entrySet()) {
      Files.writeString(
          file,
          text.replace(
              change.getValue().equals("upgrade") ? "\"version\" : 1" : "0.75, 0.25",
              change.getKey()));
      assertThatThrownBy(() -> CheckpointFormat.resume(filter, "one", file))
          .isInstanceOf(IOException.class)
          .hasMessageContaining(change.getValue());
    }
    assertThat(filter.steps()).isEqualTo(1);
  }

  @Test
  void aWriterThatFailsLeavesTheOldFileAndNothingElse() throws IOException {
    Path file = Files.writeString(folder.resolve("old"), "old");
    assertThatThrownBy(() ->
            AtomicFile.write(
                file,
                out -> {
                  out.write("x".repeat(100_000));
                  assertThat(file).hasContent("old");
                  throw new IOException("full");
                }))
        .hasMessage("full");
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("old");
  }

  @Test
  void sparseTablesAndSensorsOfActionsSurvive() throws IOException {
    StateSpace<Integer> ring = StateSpace.range(40);
    var sensors =
        Stream.of(.5, .9)
            .map(p ->
                MeasurementModel.tabulate(
                    ring, List.of(true, false), (s, z) -> z == (s % 2 == 0) ? p : 1 - p))
            .toList();
    var model =
        HiddenModel.withActionSensor(
            Belief.certain(ring, 0),
            TransitionModel.fromSuccessors(
                ring, List.of(0, 1), (s, a, to) -> to.accept((s + a) % 40, 1)),
            sensors::get);
    ModelFormat.write(model, List.of("even"), folder.resolve("m.json"));
    var filter = ModelFormat.read(folder.resolve("m.json")).model().filter();
    filter.update("1", List.of("false"));
    filter.update("0", List.of("true"));
    assertThat(filter.mostLikely()).isEqualTo("1");
    assertThat(filter.logLikelihood()).isCloseTo(Math.log(.45), within(1e-12));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"prior\" | \"prier\" | unknown key \"prier\"",
        "0.8, \"closed\": 0.2 | 0.8 | from state closed under action push: the entries sum to 0.8",
        "[0.6, 0.4] | [0.6] | sensors[0].probabilities.open: expected",
        "[0.5, 0.5], | [0.5, 0.5] | line 5",
        "[0.5, 0.5] | [0.5, NaN] | line 4: Non-standard token 'NaN'",
        "[0.5, 0.5] | [0.5, null] | prior[1]: is missing",
        "\"prior\" | \"states\" | Duplicate",
        "\"version\": 1, | \"version\": 1} { | more follows the end",
        "\"version\": 1 | \"version\": 1.5 | expected a whole number, but found 1.5",
        "\"version\": 1 | \"version\": 7 | its version is 7"
      })
  void aMistakeInAModelIsPlaced(String right, String wrong, String message) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("m.json"),
            Files.readString(Path.of("../../samples/door.json")).replace(right, wrong));
    assertThatThrownBy(() -> ModelFormat.read(file))
        .isInstanceOf(IOException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("Feature");
  }
}

package io.github.bayesfilter.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LearningExamplesTest {
  @TempDir Path folder;

  private String regimes(Object... arguments) {
    return Run.output(
        Stream.concat(
                Stream.of("regimes", "--picture", folder.resolve("r.png")), Stream.of(arguments))
            .toArray());
  }

  /** The figures are those of Zucchini and MacDonald, Hidden Markov Models for Time Series. */
  @Test
  void earthquakesFollowThePublishedTraces() {
    Path data = Run.data("earthquakes.csv");
    assertThat(regimes(data, "--rates", "10,30"))
        .containsSubsequence("413.27542", "343.76023", "343.13618", "341.87870", "15.421, 26.018");
    assertThat(regimes(data, "--rates", "10,20,30"))
        .containsSubsequence(
            "342.90781", "332.12143", "330.63689", "328.52748", "13.134, 19.713, 29.710");
    assertThat(regimes(data, "--states", "3")).contains("-log L: 328.52748");
  }

  @Test
  void bicFindsTheThreeSimulatedRegimes() {
    assertThat(regimes()).containsPattern("rates: [34]\\.\\d+, 1[45]\\.\\d+, 3[45]\\.\\d+\\R");
    assertThat(folder.resolve("r.png")).isNotEmptyFile();
  }

  @Test
  void occupancyIsAsAccurateAsAPlainFilterInNumPy() {
    assertThat(Run.output("occupancy", Run.data("occupancy")))
        .containsSubsequence("97.75%", "99.08%");
  }
}

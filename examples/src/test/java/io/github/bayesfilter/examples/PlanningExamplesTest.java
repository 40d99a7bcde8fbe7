package io.github.bayesfilter.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlanningExamplesTest {
  @TempDir Path folder;

  /** Returns the figures in the line that starts with some words. */
  private static double[] figures(String output, String start) {
    String line = output.lines().filter(l -> l.matches(start + ".*")).findFirst().orElseThrow();
    return Pattern.compile("-?\\d+\\.\\d+")
        .matcher(line)
        .results()
        .mapToDouble(m -> Double.parseDouble(m.group()))
        .toArray();
  }

  @Test
  void tiger() {
    assertThat(Run.output("tiger", "--episodes", 5))
        .contains("from 19.371", "0.50: LISTEN", "0.99: OPEN_RIGHT");
  }

  @Test
  void knowingTheTaskPaysInRockSample() {
    assertThat(
            figures(
                Run.output("rock-sample", "--uniform", "--simulations", 1024, "--episodes", 30),
                "return")[0])
        .isBetween(7.0, 16.0);
    assertThat(
            figures(Run.output("rock-sample", "--simulations", 500, "--episodes", 60), "return")[0])
        .isGreaterThan(18);
  }

  @Test
  void theGrasperReachesTheRightObjectWithFewWastedSteps() {
    double[] row =
        figures(
            Run.output(
                "intent",
                "--solver",
                "pomcp",
                "--episodes",
                500,
                "--layouts",
                500,
                "--picture",
                folder.resolve("a.png")),
            "pomcp ");
    assertThat(row[0]).isGreaterThanOrEqualTo(99);
    assertThat(row[2]).isBetween(1.0, 1.15);
  }

  @Test
  void everyRobotBeatsObeyingANoisyPerson() {
    String table =
        Run.output(
            "intent",
            "--objects",
            4,
            "--person",
            "softmax,consistent,legible,changing",
            "--episodes",
            8,
            "--picture",
            folder.resolve("b.png"));
    for (String robot : List.of("pomcp", "qmdp", "pbvi")) {
      assertThat(figures(table, robot + " +softmax")[1])
          .isLessThan(figures(table, "obey +softmax")[1]);
      assertThat(figures(table, robot + " +legible")[0]).isGreaterThan(80);
    }
    assertThat(Run.refusal("intent", "--objects", 21)).contains("2 to 20");
  }
}

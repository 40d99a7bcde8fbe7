package io.github.bayesfilter.examples.flink;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class DoorsTest {
  @Test
  void runsOnTheEmbeddedClusterAsTheManualShows() throws Exception {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream console = System.out;
    System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
    try {
      Doors.main(new String[0]);
    } finally {
      System.setOut(console);
    }
    assertThat(printed.toString(StandardCharsets.UTF_8))
        .containsSubsequence("door 0 at 0 s", "door 0 at 1 s", "door 0 at 7 s")
        .containsOnlyOnce("Unknown observation ajar")
        .doesNotContain("watermark");
    String shown =
        Files.readString(Path.of("../../docs/flink.md"))
            .split("```java[^\n]*\n")[1]
            .split("```")[0];
    assertThat(
            Files.readString(
                Path.of("src/main/java/io/github/bayesfilter/examples/flink/Doors.java")))
        .containsIgnoringWhitespaces(shown);
  }
}

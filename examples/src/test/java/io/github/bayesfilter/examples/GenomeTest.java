package io.github.bayesfilter.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GenomeTest {
  @TempDir Path folder;

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve("test.fasta"), text);
  }

  /** The figures are those of hmmlearn 0.3.3. */
  @Test
  void phageLambda() {
    assertThat(Run.output("genome", Run.data("NC_001416.fasta")))
        .contains(
            "bases: 48502",
            "0.02074042",
            "log-likelihood: -66679.258607",
            "log joint: -66701.952120")
        .containsSubsequence(
            "AT-rich 1-176",
            "GC-rich 177-22499",
            "AT-rich 22500-31224",
            "GC-rich 31225-33186",
            "AT-rich 33187-38365",
            "GC-rich 38366-46493",
            "AT-rich 46494-48502");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFF>x\r\nGGCA\r\nTT\r\n",
        "My sequences\n\n> x \n; a comment\nggc att",
        ">x\rGGCAUU\r\r"
      })
  void filesAsPeopleSaveThemGiveTheCleanResult(String text) throws IOException {
    String clean = Run.output("genome", write(">x\nGGCATT\n"));
    assertThat(Run.output("genome", write(text))).isEqualTo(clean);
  }

  @Test
  void gzippedRecordsAreIndependentAndUnknownBasesCostNothing() throws IOException {
    Path file = folder.resolve("two.fa.gz");
    try (var out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(">a\nG\n>b\nNNNG\n".getBytes(StandardCharsets.UTF_8));
    }
    String line = String.format(Locale.ROOT, "log-likelihood: %.6f", Math.log((.2985 + .198) / 2));
    assertThat(Run.output("genome", file)).containsSubsequence("bases: 1", line, "bases: 4", line);
  }

  @Test
  void mistakesAreNamed() throws IOException {
    assertThat(Run.refusal("genome", write(">x\nACGT\nACLT")))
        .contains("line 3", "'L' in column 3");
    assertThat(Run.refusal("genome", write("ACRGT\n>x\nA"))).contains("line 1", "header");
    assertThat(Run.refusal("genome", write(">x\n"))).contains("no bases");
    assertThat(Run.refusal("genome", folder)).contains(folder.toString());
    assertThat(Run.refusal("genome", write(""))).contains("no sequence");
    assertThat(Run.refusal("genome", folder.resolve("absent"))).contains("No such file");
  }
}

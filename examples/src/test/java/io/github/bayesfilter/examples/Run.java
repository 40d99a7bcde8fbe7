package io.github.bayesfilter.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;

/** What an example printed, and its exit code. */
record Run(int exitCode, String out, String err) {
  static Run of(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode =
        Examples.commandLine()
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
    return new Run(exitCode, out.toString(), err.toString());
  }

  /** Returns the output of a run that must succeed. */
  static String output(Object... arguments) {
    Run run = of(arguments);
    assertThat(run.exitCode).as(run.err).isZero();
    return run.out;
  }

  /** Returns the message of a run that must be refused, without a stack trace. */
  static String refusal(Object... arguments) {
    Run run = of(arguments);
    assertThat(run.exitCode).isNotZero();
    assertThat(run.err).doesNotContain("\tat ");
    return run.err;
  }

  /** Returns a file of the public data sets, or skips the test if their folder is not given. */
  static Path data(String name) {
    String folder = System.getProperty("bayesfilter.data");
    assumeTrue(folder != null, "set bayesfilter.data to test on real data");
    assertThat(Path.of(folder, name)).exists();
    return Path.of(folder, name);
  }
}

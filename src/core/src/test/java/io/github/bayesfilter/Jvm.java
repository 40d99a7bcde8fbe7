package io.github.bayesfilter;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a test's main class in a JVM of its own, for flags and heap sizes. */
final class Jvm {
  private Jvm() {}

  /** Returns the lines of both output streams, after checking for a clean exit. */
  static List<String> run(Class<?> main, String flags) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(flags.split(" ")));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().keySet().removeAll(List.of("JDK_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS"));
    Process process = builder.start();
    List<String> lines =
        process.inputReader().lines().filter(line -> !line.contains("Using incubator")).toList();
    assertThat(process.waitFor()).as("exit code after %s", lines).isZero();
    return lines;
  }
}

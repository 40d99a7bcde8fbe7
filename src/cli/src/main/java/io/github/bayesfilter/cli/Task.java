package io.github.bayesfilter.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** One command. */
abstract class Task implements Callable<Integer> {
  @Spec CommandSpec spec;
  private @Nullable Streams streams;

  abstract void run(Streams io) throws IOException;

  final Task on(Streams given) {
    streams = given;
    return this;
  }

  @Override
  public final Integer call() throws IOException {
    try {
      run(Objects.requireNonNull(streams));
    } catch (OutOfMemoryError e) {
      throw new IOException(
          "this needs more than the heap's "
              + (Runtime.getRuntime().maxMemory() >> 20)
              + " MB; raise -Xmx",
          e);
    }
    return 0;
  }

  /** Refuses a wrong use of the options. */
  final void require(boolean condition, String message) {
    if (!condition) {
      throw new ParameterException(spec.commandLine(), message);
    }
  }

  /** Refuses, before any work, a place that cannot be written or that would overwrite an input. */
  final void requireWritable(@Nullable Path output, List<Path> inputs) throws IOException {
    if (output == null) {
      return;
    }
    Path folder = output.toAbsolutePath().getParent();
    require(
        folder != null
            && Files.isDirectory(folder)
            && (Files.isWritable(folder) || Files.isWritable(output))
            && !Files.isDirectory(output),
        output + " is not a file in a folder that can be written");
    for (Path input : inputs) {
      require(
          !(Files.isRegularFile(output) && Files.exists(input) && Files.isSameFile(output, input)),
          output + " is also an input, and would be overwritten");
    }
  }

  final void requirePicture(@Nullable Path plot, List<Path> inputs) throws IOException {
    require(
        plot == null || plot.toString().toLowerCase(Locale.ROOT).endsWith(".png"),
        "--plot takes a file whose name ends in .png");
    requireWritable(plot, inputs);
  }
}

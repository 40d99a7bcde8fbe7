package io.github.bayesfilter.cli;

import io.github.bayesfilter.ImpossibleObservationException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point. Data goes to standard output, and messages to standard error. */
@Command(
    name = "bayes-filter",
    description = "Filters, smooths, learns and plans with hidden-state models.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {"", "Example:", "  bayes-filter filter door.json door.csv"})
public final class Main {
  private static final int BAD_DATA = 1;
  private static final int BROKEN_PIPE = 141;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Main() {}

  /** Runs a command, and exits with 0, with 1 for bad data, or with 2 for bad arguments. */
  public static void main(String[] args) {
    System.exit(
        run(
            new Streams(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new PrintWriter(System.err, true, StandardCharsets.UTF_8)),
            args));
  }

  static int run(Streams streams, String... args) {
    Map<String, Supplier<Task>> tasks = new LinkedHashMap<>();
    tasks.put("filter", FilterTask::new);
    tasks.put("smooth", SmoothTask::new);
    tasks.put("decode", DecodeTask::new);
    tasks.put("learn", LearnTask::new);
    tasks.put("simulate", SimulateTask::new);
    tasks.put("solve", SolveTask::new);
    tasks.put("check", CheckTask::new);
    if (args.length > 0 && tasks.containsKey(args[0])) {
      // Reading the options of the other commands would slow every start.
      tasks.keySet().retainAll(Set.of(args[0]));
    }
    CommandLine command = new CommandLine(new Main());
    tasks.forEach((name, task) -> command.addSubcommand(name, task.get().on(streams)));
    return command
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setOut(new PrintWriter(streams.out(), true, StandardCharsets.UTF_8))
        .setErr(streams.err())
        .setParameterExceptionHandler((e, given) -> {
          streams.err().println(e.getMessage());
          streams
              .err()
              .println(
                  given.length == 0
                      ? command.getUsageMessage()
                      : "See " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help.");
          return CommandLine.ExitCode.USAGE;
        })
        .setExecutionExceptionHandler((e, failed, parsed) -> report(e, streams.err()))
        .execute(args);
  }

  private static int report(Exception thrown, PrintWriter err) throws Exception {
    Exception e =
        thrown instanceof UncheckedIOException wrapped
            ? Objects.requireNonNull(wrapped.getCause())
            : thrown;
    if (!(e instanceof IOException
        || e instanceof IllegalArgumentException
        || e instanceof ImpossibleObservationException)) {
      throw e;
    }
    if (String.valueOf(e.getMessage()).endsWith("Broken pipe")) {
      return BROKEN_PIPE;
    }
    String cause =
        e instanceof NoSuchFileException
            ? ": no such file or folder"
            : e instanceof AccessDeniedException ? ": permission denied" : "";
    err.println("bayes-filter: " + e.getMessage() + cause);
    return BAD_DATA;
  }
}

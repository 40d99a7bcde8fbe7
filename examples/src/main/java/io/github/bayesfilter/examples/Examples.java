package io.github.bayesfilter.examples;

import io.github.bayesfilter.examples.intent.Intent;
import io.github.bayesfilter.examples.localize.Localize;
import io.github.bayesfilter.examples.rocks.RockSampleExample;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** Lists the examples, or runs one. */
@Command(
    name = "examples",
    description = "Examples of bayes-filter. Add --help after a name for its options.",
    synopsisSubcommandLabel = "EXAMPLE",
    commandListHeading = "Examples:%n",
    subcommands = {
      DoorWorld.class,
      Genome.class,
      Localize.class,
      Regimes.class,
      Occupancy.class,
      Tiger.class,
      RockSampleExample.class,
      Intent.class
    })
public final class Examples implements Runnable {
  @Spec CommandSpec spec;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  Examples() {}

  /** Runs the example that the first argument names. */
  public static void main(String[] args) {
    System.exit(commandLine().execute(args));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Examples())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler((e, command, parsed) -> {
          if (!(e instanceof IOException || e instanceof IllegalArgumentException)) {
            throw e;
          }
          String cause = e instanceof NoSuchFileException ? "No such file: " : "";
          command.getErr().println(command.getCommandName() + ": " + cause + e.getMessage());
          return 1;
        });
  }

  @Override
  public void run() {
    spec.commandLine().usage(spec.commandLine().getOut());
  }
}

package io.github.bayesfilter.cli;

import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.io.Channel;
import io.github.bayesfilter.io.NamedModel;
import io.github.bayesfilter.planning.Pomdp;
import io.github.bayesfilter.planning.format.PomdpFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Validates a model. */
@Command(
    description = "Checks a model, and summarises it.",
    footer = {"", "Example:", "  bayes-filter check door.json"})
final class CheckTask extends Task {
  @Parameters(paramLabel = "MODEL", description = "A .json or .pomdp file.")
  Path modelFile;

  @Override
  void run(Streams io) throws IOException {
    NamedModel model = NamedModel.read(modelFile);
    io.print("states: %s", counted(model.model().states().asList()));
    io.print("actions: %s", counted(model.actions()));
    for (Channel channel : model.channels()) {
      io.print(
          "sensor on %s: %s",
          String.join(", ", channel.columns()),
          switch (channel.kind()) {
            case SYMBOL -> "symbols " + counted(channel.symbols());
            case COUNT -> "counts";
            case VECTOR -> "numbers";
          });
    }
    io.print("prior: %s", model.model().prior());
    if (NamedModel.isPomdp(modelFile)) {
      Pomdp<String, String, String> pomdp = PomdpFormat.read(modelFile);
      io.print(
          "discount: %s", pomdp.discount().isPresent() ? pomdp.discount().getAsDouble() : "none");
      io.print(
          "values: %s",
          !pomdp.hasRewards()
              ? "none, so it serves only for filtering"
              : pomdp.minimises() ? "costs" : "rewards");
    }
  }

  private static String counted(List<String> names) {
    return names.isEmpty() ? "none" : names.size() + " " + StateSpace.of(names);
  }
}

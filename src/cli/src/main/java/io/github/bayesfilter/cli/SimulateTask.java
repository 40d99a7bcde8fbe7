package io.github.bayesfilter.cli;

import io.github.bayesfilter.NoAction;
import io.github.bayesfilter.io.CsvOutput;
import io.github.bayesfilter.io.LogLayout;
import io.github.bayesfilter.io.NamedModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Draws a log from a model. */
@Command(
    description = "Writes a log drawn from a model, with the true states.",
    footer = {
      "",
      "Example:",
      "  bayes-filter simulate door.json --steps 20 --actions do-nothing,push"
    })
final class SimulateTask extends Task {
  @Parameters(paramLabel = "MODEL", description = "A .json or .pomdp file.")
  Path modelFile;

  @Option(
      names = "--steps",
      defaultValue = "100",
      description = "How many rows (${DEFAULT-VALUE}).")
  long steps;

  @Option(
      names = "--seed",
      defaultValue = "1",
      description = "The same seed gives the same log (${DEFAULT-VALUE}).")
  long seed;

  @Option(
      names = "--actions",
      split = ",",
      paramLabel = "ACTION",
      description = "Take these in turn, instead of random ones.")
  List<String> cycle = new ArrayList<>();

  @Override
  void run(Streams io) throws IOException {
    require(steps >= 0, "--steps must be 0 or more");
    NamedModel model = NamedModel.read(modelFile);
    List<String> actions = model.actions();
    require(actions.containsAll(cycle), "--actions must be among the model's: " + actions);
    SplittableRandom random = new SplittableRandom(seed);
    var world = model.model().simulator(random);
    CsvOutput out = new CsvOutput(io.out());
    List<String> columns = LogLayout.of(model).columns();
    Predicate<String> taken = name -> columns.stream().anyMatch(name::equalsIgnoreCase);
    out.text(taken.test("step") ? "row" : "step");
    columns.forEach(out::text);
    out.text(taken.test("state") ? "true_state" : "state").endRow();
    for (long step = 0; step < steps; step++) {
      out.whole(step + 1);
      Object action = NoAction.NONE;
      if (!actions.isEmpty()) {
        action =
            cycle.isEmpty()
                ? actions.get(random.nextInt(actions.size()))
                : cycle.get((int) (step % cycle.size()));
        out.text(action.toString());
      }
      for (Object reading : world.step(action)) {
        if (reading instanceof double[] vector) {
          Arrays.stream(vector).forEach(out::number);
        } else {
          out.text(String.valueOf(reading));
        }
      }
      out.text(world.state()).endRow();
    }
    out.flush();
  }
}

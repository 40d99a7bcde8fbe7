package io.github.bayesfilter.examples;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.MarkovChain;
import io.github.bayesfilter.NoAction;
import io.github.bayesfilter.Sequence;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.Trajectory;
import io.github.bayesfilter.examples.common.Example;
import io.github.bayesfilter.io.CsvTable;
import io.github.bayesfilter.learning.GaussianSensor;
import io.github.bayesfilter.learning.Learner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Counts a model from labelled rows, and filters others with it online. */
@Command(
    name = "occupancy",
    description = "Tells from light and CO2 whether an office is occupied.")
final class Occupancy extends Example {
  @Parameters(
      paramLabel = "DIR",
      description = "Holds datatraining.txt, datatest.txt and datatest2.txt.")
  Path folder;

  @Override
  protected void run() throws IOException {
    StateSpace<Integer> states = StateSpace.range(2);
    var fit =
        Learner.of(
                Belief.uniform(states),
                MarkovChain.tabulate(states, (from, to) -> 0.5),
                GaussianSensor.full(states, 2))
            .holdPrior()
            .count(List.of(read("datatraining.txt")));
    print("trained on %d rows: %s", fit.observations(), fit.sensor());
    for (String name : List.of("datatest.txt", "datatest2.txt")) {
      var log = read(name);
      var filter = fit.model().filter();
      int right = 0;
      for (int step = 0; step < log.states().size(); step++) {
        filter.update(NoAction.NONE, log.sequence().observation(step));
        right += filter.mostLikely().equals(log.states().get(step)) ? 1 : 0;
      }
      print(
          "%s: %.2f%% of %d rows right",
          name, 100.0 * right / log.states().size(), log.states().size());
    }
  }

  private Trajectory<Integer, NoAction, double[]> read(String name) throws IOException {
    List<Integer> labels = new ArrayList<>();
    List<double @Nullable []> readings = new ArrayList<>();
    try (CsvTable table =
        CsvTable.open(folder.resolve(name), List.of("Light", "CO2", "Occupancy"))) {
      int light = table.column("Light");
      int co2 = table.column("CO2");
      for (int label = table.column("Occupancy"); table.next(); ) {
        if (table.count(label) > 1) {
          throw table.error(label, "expected 0 or 1");
        }
        labels.add(table.count(label));
        readings.add(
            table.isMissing(light) || table.isMissing(co2)
                ? null
                : new double[] {table.number(light), table.number(co2)});
      }
    }
    if (labels.isEmpty()) {
      throw new IOException(folder.resolve(name) + " has no rows");
    }
    return new Trajectory<>(labels, Sequence.of(readings));
  }
}

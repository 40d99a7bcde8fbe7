package io.github.bayesfilter.examples;

import io.github.bayesfilter.BayesFilter;
import io.github.bayesfilter.Belief;
import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.TransitionModel;
import io.github.bayesfilter.examples.common.Example;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The door world of Thrun, Burgard and Fox, <i>Probabilistic Robotics</i>. */
@Command(
    name = "door-world",
    description = "A robot pushes a door and looks at it through a poor camera.",
    footer = "%nExample: door-world --prior 0.1 do-nothing:open:3 push push:closed")
final class DoorWorld extends Example {
  private static final int BAR = 10;

  enum Door {
    OPEN,
    CLOSED
  }

  enum Act {
    DO_NOTHING,
    PUSH
  }

  private record Step(String text, Act action, @Nullable Door sensed, int times) {}

  @Parameters(
      paramLabel = "STEP",
      description = {
        "ACTION[:SENSED[:TIMES]], where ACTION is do-nothing or push and SENSED is open or closed.",
        "Default: do-nothing:open push:open"
      })
  List<String> steps = List.of("do-nothing:open", "push:open");

  @Option(names = "--prior", paramLabel = "P", description = "P(open) at the start. Default: 0.5")
  double prior = 0.5;

  @Option(
      names = "--truth",
      paramLabel = "DOOR",
      description = "The true state for the cross-entropy: open (the default) or closed.")
  Door truth = Door.OPEN;

  @Override
  protected void run() {
    if (!(prior >= 0 && prior <= 1)) {
      throw new IllegalArgumentException("--prior is " + prior + "; expected 0 to 1");
    }
    List<Step> parsed = steps.stream().map(DoorWorld::parse).toList();
    BayesFilter<Door, Act, Door> filter = filter();
    String row = "%5s  %-22s %-18s %7s  %-18s %-18s %s";
    print(
        row,
        "step",
        "action:sensed",
        "predicted P(open)",
        "eta",
        "P(open)",
        "entropy, nats",
        "cross-entropy, bits");
    for (Step step : parsed) {
      for (int i = 0; i < step.times(); i++) {
        filter.update(step.action(), step.sensed());
      }
      Belief<Door> belief = filter.belief();
      print(
          row,
          filter.steps(),
          step.text(),
          bar(filter.predicted().probability(Door.OPEN), 1),
          String.format(Locale.ROOT, "%.3f", 1 / filter.evidence()),
          bar(belief.probability(Door.OPEN), 1),
          bar(belief.entropy(), Math.log(2)),
          bar(belief.crossEntropyBits(truth), 2));
    }
    print("log-likelihood: %.6f", filter.logLikelihood());
  }

  private BayesFilter<Door, Act, Door> filter() {
    StateSpace<Door> doors = StateSpace.of(Door.class);
    TransitionModel<Door, Act> motion =
        TransitionModel.builder(doors, List.of(Act.values()))
            .stay(Act.DO_NOTHING)
            .set(Door.OPEN, Act.PUSH, Door.OPEN, 1)
            .set(Door.CLOSED, Act.PUSH, Door.OPEN, 0.8)
            .set(Door.CLOSED, Act.PUSH, Door.CLOSED, 0.2)
            .build();
    MeasurementModel<Door, Door> camera =
        MeasurementModel.of(doors, doors.asList(), new double[][] {{0.6, 0.4}, {0.2, 0.8}});
    return BayesFilter.of(Belief.of(doors, prior, 1 - prior), motion, camera);
  }

  private static Step parse(String text) {
    Matcher parts =
        Pattern.compile("(?:(push)|do[-_]nothing)(?::(open|closed)?(?::([1-9]\\d{0,7}))?)?")
            .matcher(text.toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "Cannot read the step '"
              + text
              + "'; expected do-nothing or push, then optionally :open or :closed, then optionally :TIMES from 1 to 99999999");
    }
    return new Step(
        text,
        parts.group(1) == null ? Act.DO_NOTHING : Act.PUSH,
        parts.group(2) == null ? null : Door.valueOf(parts.group(2).toUpperCase(Locale.ROOT)),
        parts.group(3) == null ? 1 : Integer.parseInt(parts.group(3)));
  }

  private static String bar(double value, double full) {
    int filled = (int) Math.round(BAR * Math.min(1, value / full));
    return String.format(
        Locale.ROOT, "%.3f [%s%s]", value, "#".repeat(filled), " ".repeat(BAR - filled));
  }
}

package io.github.bayesfilter.cli;

import io.github.bayesfilter.charts.Chart;
import io.github.bayesfilter.charts.Progress;
import io.github.bayesfilter.io.NamedModel;
import io.github.bayesfilter.planning.Pomdp;
import io.github.bayesfilter.planning.Solution;
import io.github.bayesfilter.planning.Solver;
import io.github.bayesfilter.planning.format.AlphaFormat;
import io.github.bayesfilter.planning.format.PomdpFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Bounds the value of a POMDP. */
@Command(
    description = "Solves a POMDP, and prints bounds on its best value at the start.",
    footer = {"", "Example:", "  bayes-filter solve tiger.pomdp --time 10 --policy tiger.alpha"})
final class SolveTask extends Task {
  enum Method {
    HSVI,
    PBVI
  }

  @Parameters(paramLabel = "MODEL", description = "A .pomdp file.")
  Path modelFile;

  @Option(
      names = "--time",
      paramLabel = "SECONDS",
      defaultValue = "60",
      description = "Stop after this long (${DEFAULT-VALUE}).")
  double seconds;

  @Option(
      names = "--precision",
      paramLabel = "P",
      defaultValue = "0.001",
      description = "Stop at this gap (${DEFAULT-VALUE}).")
  double precision;

  @Option(
      names = "--method",
      defaultValue = "hsvi",
      description = "hsvi, or pbvi, which moves only one bound.")
  Method method;

  @Option(
      names = "--horizon",
      description = "Count only this many steps, as a discount of 1 needs.")
  @Nullable Integer horizon;

  @Option(names = "--discount", description = "Instead of the file's.")
  @Nullable Double discount;

  @Option(names = "--policy", paramLabel = "FILE.alpha", description = "Write the policy.")
  @Nullable Path policy;

  @Option(names = "--plot", paramLabel = "FILE.png", description = "Draw the bounds over time.")
  @Nullable Path plot;

  @Override
  void run(Streams io) throws IOException {
    require(seconds >= 0, "--time must be 0 or more");
    require(precision > 0, "--precision must be above 0");
    require(
        policy == null || horizon == null, "an .alpha file cannot hold the policy of a --horizon");
    requireWritable(policy, List.of(modelFile));
    requirePicture(plot, List.of(modelFile));
    if (!NamedModel.isPomdp(modelFile)) {
      NamedModel.read(modelFile);
      throw new IOException(modelFile + " has no rewards; solve takes a .pomdp file");
    }
    Pomdp<String, String, String> pomdp = PomdpFormat.read(modelFile);
    pomdp = horizon == null ? pomdp : pomdp.withHorizon(horizon);
    pomdp = discount == null ? pomdp : pomdp.withDiscount(discount);
    Trace trace = new Trace(3);
    Solution<String, String> solution;
    try (Progress progress = new Progress("solving, ms", (long) (1e3 * seconds))) {
      Solver<String, String> solver =
          Solver.of(pomdp)
              .timeLimit(Duration.ofNanos((long) (1e9 * seconds)))
              .precision(precision)
              .onProgress(now -> {
                progress.stepTo((long) (1e3 * Math.min(seconds, now.seconds())));
                trace.add(0, k -> k == 0 ? now.seconds() : k == 1 ? now.lower() : now.upper());
              });
      solution = method == Method.HSVI ? solver.hsvi() : solver.pbvi();
    }
    io.print("lower: %s\nupper: %s", solution.lower(), solution.upper());
    io.err()
        .println(
            solution.ending()
                + ": "
                + solution.policy()
                + (pomdp.minimises() ? "; the bounds are costs" : ""));
    if (policy != null) {
      AlphaFormat.write(pomdp, solution.policy(), policy);
    }
    if (plot != null) {
      Chart.save(
          plot,
          List.of(
              new Chart("Bounds on the best value", "seconds", "value")
                  .line("lower", trace.series(0), trace.series(1))
                  .line("upper", trace.series(0), trace.series(2))),
          1,
          700,
          400);
    }
  }
}

package io.github.bayesfilter.examples.rocks;

import io.github.bayesfilter.charts.Progress;
import io.github.bayesfilter.examples.common.Example;
import io.github.bayesfilter.planning.Evaluation;
import java.time.Duration;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Plays RockSample with POMCP. */
@Command(
    name = "rock-sample",
    description = "Plans a rover's checks and samples online, with POMCP.")
public final class RockSampleExample extends Example {
  @Option(names = "--size", defaultValue = "7", description = "7, with 8 rocks, or 11, with 11.")
  int size;

  @Option(
      names = "--uniform",
      description = "Use particles and uniform rollouts, and no knowledge of the task.")
  boolean uniform;

  @Option(
      names = "--simulations",
      defaultValue = "4096",
      description = "For each move (${DEFAULT-VALUE}).")
  int simulations;

  @Option(names = "--seconds", description = "Search for this long a move instead.")
  @Nullable Double seconds;

  @Option(
      names = "--episodes",
      defaultValue = "50",
      description = "How many to play (${DEFAULT-VALUE}).")
  int episodes;

  @Option(names = "--seed", defaultValue = "1", description = "Of the rocks and the search.")
  long seed;

  RockSampleExample() {}

  @Override
  protected void run() {
    RockSample world = RockSample.of(size, !uniform);
    Evaluation result;
    try (Progress progress = new Progress("episodes", episodes)) {
      result =
          Evaluation.of(
              world,
              random -> {
                progress.step();
                var planner = world.planner(random);
                return seconds == null
                    ? planner.simulations(simulations)
                    : planner.timeLimit(Duration.ofNanos((long) (seconds * 1e9)));
              },
              episodes,
              100,
              new SplittableRandom(seed));
    }
    print("return: %s", result);
  }
}

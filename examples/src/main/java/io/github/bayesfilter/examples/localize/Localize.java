package io.github.bayesfilter.examples.localize;

import io.github.bayesfilter.charts.Chart;
import io.github.bayesfilter.charts.Progress;
import io.github.bayesfilter.examples.common.Example;
import io.github.bayesfilter.grid.Axis;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Finds a robot in a room from its odometry and its sightings of landmarks. */
@Command(
    name = "localize",
    description = "Finds a real or a simulated robot from an unknown start.")
public final class Localize extends Example {
  private static final double TICK = 0.5;
  private static final double SCORED_FROM = 120;

  enum Method {
    GRID,
    PARTICLES
  }

  @Parameters(
      arity = "0..1",
      paramLabel = "DIR",
      description = "A run of the MRCLAM data set. Without it, a simulated robot is kidnapped.")
  @Nullable Path folder;

  @Option(names = "--method", paramLabel = "grid|particles", description = "Default: grid")
  Method method = Method.GRID;

  @Option(
      names = "--picture",
      paramLabel = "FILE.png",
      description = "Draw the belief at four moments.")
  @Nullable Path picture;

  @Option(names = "--robot", paramLabel = "N", description = "Which robot, if DIR holds several.")
  @Nullable Integer robot;

  @Option(names = "--seed", description = "For the particles and the simulation. Default: 1")
  long seed = 1;

  Localize() {}

  @Override
  protected void run() throws IOException {
    long began = System.nanoTime();
    SplittableRandom random = new SplittableRandom(seed);
    RobotLog log = folder == null ? Simulation.run(random) : Mrclam.read(folder, robot);
    requireInRoom(log);
    Localizer localizer =
        method == Method.GRID ? new GridLocalizer() : new ParticleLocalizer(random);
    Tracker tracker = new Tracker(log, localizer);
    int ticks = (int) (log.duration() / TICK);
    List<Integer> moments =
        folder == null
            ? List.of(
                24,
                (int) (Simulation.KIDNAPPED_AT / TICK) - 1,
                (int) (Simulation.KIDNAPPED_AT / TICK) + 12,
                ticks)
            : List.of(6, ticks / 8, ticks / 2, ticks);
    List<Pose> path = new ArrayList<>();
    List<Chart> panels = new ArrayList<>();
    try (Progress progress = new Progress("localize", ticks + 1)) {
      for (int tick = 0; tick <= ticks; tick++) {
        path.add(tracker.advanceTo(log.start() + tick * TICK));
        if (picture != null && moments.contains(tick)) {
          panels.add(panel(log, localizer, path));
        }
        progress.step();
      }
    }
    report(log, path, (System.nanoTime() - began) / 1e9);
    if (picture != null) {
      Chart.save(picture, panels, panels.size(), 340, 540);
    }
  }

  private static void requireInRoom(RobotLog log) {
    Axis x = Localizer.X;
    Axis y = Localizer.Y;
    for (Pose mark : log.landmarks()) {
      if (mark.x() < x.min() - 1
          || mark.x() > x.max() + 1
          || mark.y() < y.min() - 1
          || mark.y() > y.max() + 1) {
        throw new IllegalArgumentException(
            "The landmark at (%s, %s) is far outside the room, which spans x from %s to %s and y from %s to %s"
                .formatted(mark.x(), mark.y(), x.min(), x.max(), y.min(), y.max()));
      }
    }
  }

  private void report(RobotLog log, List<Pose> path, double seconds) {
    DoubleSummaryStatistics squares = new DoubleSummaryStatistics();
    for (int tick = (int) (SCORED_FROM / TICK); tick < path.size(); tick++) {
      Pose estimate = path.get(tick);
      log.truthAt(log.start() + tick * TICK)
          .ifPresent(truth -> squares.accept(Math.pow(truth.distanceTo(estimate), 2)));
    }
    if (squares.getCount() == 0) {
      print("time_s,x_m,y_m,heading_rad");
      for (int tick = 0; tick < path.size(); tick++) {
        Pose pose = path.get(tick);
        print(
            "%.3f,%.3f,%.3f,%.3f",
            log.start() + tick * TICK,
            pose.x(),
            pose.y(),
            Localizer.HEADING.difference(pose.heading(), 0));
      }
      return;
    }
    print(
        "%s",
        method == Method.GRID
            ? "cells: " + Localizer.HEADING.cells() * Localizer.X.cells() * Localizer.Y.cells()
            : "particles: " + ParticleLocalizer.PARTICLES);
    print("log_s: %.0f", log.duration());
    print("times_real_time: %.0f", log.duration() / seconds);
    print("rmse_m: %.3f", Math.sqrt(squares.getAverage()));
  }

  private static Chart panel(RobotLog log, Localizer localizer, List<Pose> path) {
    double[] flat = localizer.places().probabilities();
    Axis x = Localizer.X;
    Axis y = Localizer.Y;
    double[][] places = new double[x.cells()][];
    Arrays.setAll(places, i -> Arrays.copyOfRange(flat, i * y.cells(), (i + 1) * y.cells()));
    List<Pose> truth =
        IntStream.range(0, path.size())
            .mapToObj(tick -> log.truthAt(log.start() + tick * TICK))
            .flatMap(Optional::stream)
            .toList();
    return new Chart(
            String.format(Locale.ROOT, "After %.1f s", (path.size() - 1) * TICK), "x, m", "y, m")
        .heatMap(places, x.min(), x.max(), y.min(), y.max())
        .line("true", trace(truth, Pose::x), trace(truth, Pose::y))
        .line("estimated", trace(path, Pose::x), trace(path, Pose::y))
        .points(
            "landmarks",
            log.landmarks().stream().mapToDouble(Pose::x).toArray(),
            log.landmarks().stream().mapToDouble(Pose::y).toArray());
  }

  /** Returns one coordinate of a path, with a gap at each jump. */
  private static double[] trace(List<Pose> path, ToDoubleFunction<Pose> coordinate) {
    return IntStream.range(0, path.size())
        .mapToDouble(i ->
            i > 0 && path.get(i).distanceTo(path.get(i - 1)) > 0.6
                ? Double.NaN
                : coordinate.applyAsDouble(path.get(i)))
        .toArray();
  }
}

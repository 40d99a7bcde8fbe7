package io.github.bayesfilter.benchmarks;

import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.particle.VectorParticleFilter;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/**
 * A robot that drives in a circle and sights one landmark a step, by range and bearing. The answer
 * is the log-likelihood, which agrees between contenders only to sampling error.
 */
final class ParticleProblem implements Problem {
  private static final double DISTANCE = 0.1;
  private static final double TURN = 0.05;
  private static final double NOISE = 0.02;
  private static final double RANGE_ERROR = 0.1;
  private static final double BEARING_ERROR = 0.05;

  private final int count;

  /** For each step: the landmark's x and y, its range and its bearing. */
  private final double[][] sightings;

  ParticleProblem(int count) {
    this.count = count;
    SplittableRandom random = new SplittableRandom(1);
    sightings = new double[Math.max(10, 500_000 / count)][];
    double[] pose = new double[3];
    for (int step = 0; step < sightings.length; step++) {
      move(pose, DISTANCE, random);
      double x = random.nextDouble(-9, 9);
      double y = step % 2 == 0 ? -9 : 12;
      sightings[step] =
          new double[] {
            x,
            y,
            Math.hypot(x - pose[0], y - pose[1]) + RANGE_ERROR * random.nextGaussian(),
            Math.atan2(y - pose[1], x - pose[0]) - pose[2] + BEARING_ERROR * random.nextGaussian()
          };
    }
  }

  private static void move(double[] pose, double distance, RandomGenerator random) {
    double driven = distance + NOISE * random.nextGaussian();
    pose[0] += driven * Math.cos(pose[2]);
    pose[1] += driven * Math.sin(pose[2]);
    pose[2] += TURN + NOISE * random.nextGaussian();
  }

  private static double logLikelihood(double[] pose, double[] sighting) {
    double dx = sighting[0] - pose[0];
    double dy = sighting[1] - pose[1];
    double range = (Math.sqrt(dx * dx + dy * dy) - sighting[2]) / RANGE_ERROR;
    double angle = Math.atan2(dy, dx) - pose[2] - sighting[3];
    double bearing = (angle - 2 * Math.PI * Math.rint(angle / (2 * Math.PI))) / BEARING_ERROR;
    return -0.5 * (range * range + bearing * bearing);
  }

  @Override
  public long units() {
    return (long) count * sightings.length;
  }

  @Override
  public double tolerance() {
    return 0.05;
  }

  @Override
  public Map<String, double[]> arrays() {
    return Map.of(
        "sightings",
        Inputs.flatten(sightings),
        "settings",
        new double[] {count, DISTANCE, TURN, NOISE, RANGE_ERROR, BEARING_ERROR});
  }

  @Override
  public Map<String, Supplier<DoubleSupplier>> ours() {
    return Map.of("update", () -> this::track);
  }

  private double track() {
    double[] origin = new double[3];
    var filter =
        VectorParticleFilter.<Double, double[]>ofVectors(
            count,
            random -> origin,
            ParticleProblem::move,
            MeasurementModel.fromLog(ParticleProblem::logLikelihood),
            new SplittableRandom(2));
    for (double[] sighting : sightings) {
      filter.update(DISTANCE, sighting);
    }
    return filter.logLikelihood();
  }
}

package io.github.bayesfilter.examples.localize;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/** A robot that tours a room for five minutes, and is carried across it on the way. */
final class Simulation {
  static final double KIDNAPPED_AT = 100;

  private static final double TICK = 0.05;
  private static final int TICKS = 6_000;
  private static final double[][] LANDMARKS = {
    {0, -4},
    {2.5, -4.4},
    {5, -3},
    {5.3, 1},
    {4.5, 5},
    {1.5, 5.2},
    {-0.4, 2.5},
    {-0.3, -1},
    {2.5, 0.5}
  };
  private static final double[][] TOUR = {{4, -2.5}, {4, 3.5}, {1, 3.5}, {1, -2.5}};

  private Simulation() {}

  static RobotLog run(RandomGenerator random) {
    List<Pose> landmarks = Arrays.stream(LANDMARKS).map(at -> new Pose(0, at[0], at[1])).toList();
    RobotLog log = new RobotLog(landmarks, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    Pose pose = new Pose(0, 1, -2.5);
    int goal = 0;
    for (int tick = 0; tick <= TICKS; tick++) {
      double time = tick * TICK;
      if (tick == Math.round(KIDNAPPED_AT / TICK)) {
        pose = new Pose(-1.2, 0.2, 0.5);
        goal = 3;
      }
      Pose ahead = pose.toward(new Pose(0, TOUR[goal][0], TOUR[goal][1]));
      goal = ahead.distanceTo(Pose.ORIGIN) < 0.3 ? (goal + 1) % TOUR.length : goal;
      double turnRate = Math.clamp(Math.atan2(ahead.y(), ahead.x()), -0.4, 0.4);
      log.commands().add(new RobotLog.Command(time, 0.08, turnRate));
      log.truth().add(new RobotLog.Fix(time, pose));
      for (Pose landmark : landmarks) {
        Pose seen = pose.toward(landmark);
        double bearing = Math.atan2(seen.y(), seen.x());
        if (Math.abs(bearing) < 0.6 && random.nextInt(10) == 0) {
          double range =
              Camera.report(seen.distanceTo(Pose.ORIGIN), bearing) + 0.1 * random.nextGaussian();
          log.sightings()
              .add(
                  new RobotLog.Sighting(
                      time, landmark, range, bearing + 0.02 * random.nextGaussian()));
        }
      }
      pose =
          pose.drive(
              TICK * (Wheels.SPEED_GAIN * 0.08 + 0.02 * random.nextGaussian()),
              TICK * (Wheels.TURN_GAIN * turnRate + 0.05 * random.nextGaussian()));
    }
    return log;
  }
}

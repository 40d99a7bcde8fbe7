package io.github.bayesfilter.examples.localize;

import java.util.List;

/** Adds up a log's commands into a path by dead reckoning. */
final class Wheels {
  // The robots follow their commands a little late, and fall a little short of them.
  static final double SPEED_GAIN = 0.93;
  static final double TURN_GAIN = 0.93;
  private static final double DELAY = 0.2;

  /**
   * The odometry between two steps of a filter.
   *
   * @param move in the frame of the pose that it starts from
   * @param driven the length of the path, in metres
   * @param turned the sum of all turns to either side, in radians
   */
  record Motion(Pose move, double driven, double turned, double seconds) {
    /** Returns the standard deviation of the error in x and in y, in metres. */
    double placeError() {
      return Math.sqrt(2e-3 * driven + 2e-5 * seconds);
    }

    /** Returns the standard deviation of the error in heading, in radians. */
    double headingError() {
      return Math.sqrt(4e-3 * turned + 5e-3 * driven + 2e-5 * seconds);
    }
  }

  private final List<RobotLog.Command> commands;
  private int current;
  private double now;
  private Motion motion = new Motion(Pose.ORIGIN, 0, 0, 0);

  Wheels(RobotLog log) {
    commands = log.commands();
    now = log.start() + DELAY;
  }

  /** Drives on to a time, and returns the motion since the last {@link #restart}. */
  Motion until(double time) {
    while (now < time) {
      while (current + 1 < commands.size() && commands.get(current + 1).time() + DELAY <= now) {
        current++;
      }
      double end =
          current + 1 < commands.size()
              ? Math.min(time, commands.get(current + 1).time() + DELAY)
              : time;
      double distance = SPEED_GAIN * commands.get(current).speed() * (end - now);
      double turn = TURN_GAIN * commands.get(current).turnRate() * (end - now);
      motion =
          new Motion(
              motion.move.drive(distance, turn),
              motion.driven + Math.abs(distance),
              motion.turned + Math.abs(turn),
              motion.seconds + end - now);
      now = end;
    }
    return motion;
  }

  void restart() {
    motion = new Motion(Pose.ORIGIN, 0, 0, 0);
  }
}

package io.github.bayesfilter.examples.localize;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What a robot recorded. Each list is in order of time, in seconds.
 *
 * @param truth for scoring only; it may be empty
 */
record RobotLog(
    List<Pose> landmarks, List<Command> commands, List<Sighting> sightings, List<Fix> truth) {
  /** A speed in m/s and a turn rate in rad/s, which hold until the next command. */
  record Command(double time, double speed, double turnRate) {}

  /** A landmark seen at a range in metres, and a bearing in radians counter-clockwise. */
  record Sighting(double time, Pose landmark, double range, double bearing) {}

  record Fix(double time, Pose pose) {}

  double start() {
    return commands.getFirst().time();
  }

  double duration() {
    return commands.getLast().time() - start();
  }

  /** Returns the true pose, if one was recorded within a quarter of a second. */
  Optional<Pose> truthAt(double time) {
    int found =
        Collections.binarySearch(
            truth, new Fix(time, Pose.ORIGIN), Comparator.comparingDouble(Fix::time));
    int after = found < 0 ? -found - 1 : found;
    return truth.subList(Math.max(0, after - 1), Math.min(truth.size(), after + 1)).stream()
        .filter(fix -> Math.abs(fix.time - time) <= 0.25)
        .min(Comparator.comparingDouble(fix -> Math.abs(fix.time - time)))
        .map(Fix::pose);
  }
}

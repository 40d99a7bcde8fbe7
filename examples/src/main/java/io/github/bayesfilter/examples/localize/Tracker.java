package io.github.bayesfilter.examples.localize;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Plays a log to a localizer. Odometry and sightings are gathered for a second and make one step;
 * in between, the last estimate is carried on by the odometry. No estimate uses later data.
 */
final class Tracker {
  private static final double STEP_SECONDS = 0.9;

  /** With nothing in sight, the longest wait for a step. */
  private static final double BLIND_SECONDS = 4;

  private final RobotLog log;
  private final Localizer localizer;
  private final Wheels wheels;

  /** Where each landmark was last seen, in the frame of the previous step. */
  private final Map<Pose, Pose> seen = new LinkedHashMap<>();

  private int nextSighting;
  private Pose estimate;

  Tracker(RobotLog log, Localizer localizer) {
    this.log = log;
    this.localizer = localizer;
    wheels = new Wheels(log);
    estimate = localizer.estimate();
  }

  /** Takes in the log up to a time, and returns the estimate then. */
  Pose advanceTo(double time) {
    for (;
        nextSighting < log.sightings().size() && log.sightings().get(nextSighting).time() <= time;
        nextSighting++) {
      RobotLog.Sighting sighting = log.sightings().get(nextSighting);
      // Errors repeat from one frame to the next, so a landmark counts once in a step.
      seen.put(
          sighting.landmark(), wheels.until(sighting.time()).move().then(Camera.place(sighting)));
    }
    Wheels.Motion motion = wheels.until(time);
    if (motion.seconds() < (seen.isEmpty() ? BLIND_SECONDS : STEP_SECONDS)) {
      return estimate.then(motion.move());
    }
    List<Camera.View> views = new ArrayList<>();
    seen.forEach((landmark, place) -> {
      Pose now = motion.move().toward(place);
      views.add(
          new Camera.View(landmark, now.distanceTo(Pose.ORIGIN), Math.atan2(now.y(), now.x())));
    });
    localizer.update(motion, views);
    seen.clear();
    wheels.restart();
    estimate = localizer.estimate();
    return estimate;
  }
}

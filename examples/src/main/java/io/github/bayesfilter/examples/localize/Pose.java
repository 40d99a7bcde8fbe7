package io.github.bayesfilter.examples.localize;

/** A place in metres, and a heading in radians counter-clockwise from the x axis. */
record Pose(double heading, double x, double y) {
  static final Pose ORIGIN = new Pose(0, 0, 0);

  /** Returns the pose after a move that is given in this pose's own frame. */
  Pose then(Pose move) {
    double cos = Math.cos(heading);
    double sin = Math.sin(heading);
    return new Pose(
        heading + move.heading, x + move.x * cos - move.y * sin, y + move.x * sin + move.y * cos);
  }

  /** Returns another pose in this pose's own frame. */
  Pose toward(Pose other) {
    return new Pose(-heading, 0, 0).then(new Pose(other.heading, other.x - x, other.y - y));
  }

  Pose drive(double distance, double turn) {
    return then(new Pose(turn, distance * Math.cos(turn / 2), distance * Math.sin(turn / 2)));
  }

  double distanceTo(Pose other) {
    return Math.hypot(x - other.x, y - other.y);
  }
}

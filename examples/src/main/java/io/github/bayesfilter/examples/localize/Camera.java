package io.github.bayesfilter.examples.localize;

import io.github.bayesfilter.grid.LineModel;
import java.util.Arrays;
import java.util.List;

/**
 * The likelihood of some sightings at a state (heading, x, y), for grid and particles alike. Each
 * is an outlier, or has Gaussian errors along and across its line of sight. The scale is such that
 * an outlier counts as 1.
 */
final class Camera implements LineModel<List<Camera.View>> {
  /** How much likelier a perfect fit is than an outlier. */
  private static final double ODDS = 100;

  private static final double DEPTH_GAIN = 1.04;

  /** Errors beyond this many standard deviations count as outliers alone. */
  private static final double CUT_OFF = 4;

  /** A landmark, and where it is seen from the robot's pose at the end of a step. */
  record View(Pose landmark, double range, double bearing) {
    /** Returns the standard deviation along the line of sight, in metres. */
    double along() {
      return 0.08 + 0.02 * range;
    }

    double across() {
      return 0.05 + 0.02 * range;
    }
  }

  /** Returns the range that the camera reports, which is nearer to a depth than to a distance. */
  static double report(double range, double bearing) {
    return DEPTH_GAIN * range * Math.cos(bearing);
  }

  /** Returns where a sighting puts its landmark, in the robot's own frame. */
  static Pose place(RobotLog.Sighting sighting) {
    // A bearing far outside the field of view is a misreading, and must not blow up the range.
    double range = sighting.range() / report(1, Math.min(1, Math.abs(sighting.bearing())));
    return new Pose(0, range * Math.cos(sighting.bearing()), range * Math.sin(sighting.bearing()));
  }

  @Override
  public double likelihood(double[] state, List<View> views) {
    double likelihood = 1;
    for (View view : views) {
      double angle = state[0] + view.bearing;
      likelihood *= factor(view, Math.cos(angle), Math.sin(angle), state[1], state[2]);
    }
    return likelihood;
  }

  /** For one heading a sighting fits only around one point, so most of a line is left at 1. */
  @Override
  public void likelihoods(double[] first, double spacing, List<View> views, double[] line) {
    Arrays.fill(line, 1);
    for (View view : views) {
      double cos = Math.cos(first[0] + view.bearing);
      double sin = Math.sin(first[0] + view.bearing);
      double reach = CUT_OFF * Math.max(view.along(), view.across());
      double dx = view.landmark.x() - view.range * cos - first[1];
      double dy = view.landmark.y() - view.range * sin - first[2];
      if (Math.abs(dx) < reach) {
        double half = Math.sqrt(reach * reach - dx * dx);
        int last = (int) Math.min(line.length - 1, Math.ceil((dy + half) / spacing));
        for (int i = (int) Math.max(0, (dy - half) / spacing); i <= last; i++) {
          line[i] *= factor(view, cos, sin, first[1], first[2] + i * spacing);
        }
      }
    }
  }

  private static double factor(View view, double cos, double sin, double x, double y) {
    double dx = view.landmark.x() - x;
    double dy = view.landmark.y() - y;
    double along = (dx * cos + dy * sin - view.range) / view.along();
    double across = (dy * cos - dx * sin) / view.across();
    double square = along * along + across * across;
    return square < CUT_OFF * CUT_OFF ? 1 + ODDS * Math.exp(-square / 2) : 1;
  }
}

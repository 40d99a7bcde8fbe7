package io.github.bayesfilter.examples.localize;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.examples.localize.Wheels.Motion;
import io.github.bayesfilter.grid.Axis;
import io.github.bayesfilter.grid.Cell;
import io.github.bayesfilter.grid.Grid;
import io.github.bayesfilter.particle.VectorParticleFilter;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** A particle filter that, when it is lost, draws new particles from what the camera sees. */
final class ParticleLocalizer implements Localizer {
  static final int PARTICLES = 5_000;

  /** So many steps in a row whose sightings look like outliers mean that the robot is lost. */
  private static final int PATIENCE = 5;

  private final VectorParticleFilter<Motion, List<Camera.View>> filter;
  private int unexplained = PATIENCE;

  ParticleLocalizer(RandomGenerator random) {
    filter =
        VectorParticleFilter.ofVectors(
            PARTICLES, ParticleLocalizer::anywhere, ParticleLocalizer::move, new Camera(), random);
  }

  private static double[] anywhere(RandomGenerator random) {
    return Stream.of(HEADING, X, Y)
        .mapToDouble(axis -> random.nextDouble(axis.min(), axis.max()))
        .toArray();
  }

  /** Draws a pose in the room from which a landmark would look as it does. */
  private static double[] inSightOf(Camera.View view, RandomGenerator random) {
    for (int attempt = 0; attempt < 100; attempt++) {
      double angle = random.nextDouble(2 * Math.PI);
      double range = random.nextGaussian(view.range(), view.along());
      double x = view.landmark().x() - range * Math.cos(angle);
      double y = view.landmark().y() - range * Math.sin(angle);
      if (x > X.min() && x < X.max() && y > Y.min() && y < Y.max()) {
        return new double[] {angle - view.bearing(), x, y};
      }
    }
    return anywhere(random);
  }

  private static void move(double[] state, Motion motion, RandomGenerator random) {
    Pose moved = new Pose(state[0], state[1], state[2]).then(motion.move());
    state[0] = moved.heading() + motion.headingError() * random.nextGaussian();
    state[1] = moved.x() + motion.placeError() * random.nextGaussian();
    state[2] = moved.y() + motion.placeError() * random.nextGaussian();
  }

  @Override
  public void update(Motion motion, List<Camera.View> views) {
    filter.predict(motion);
    if (views.isEmpty()) {
      return;
    }
    if (unexplained >= PATIENCE) {
      filter.refill(0.5, random -> inSightOf(views.get(random.nextInt(views.size())), random));
    }
    filter.correct(views);
    unexplained = filter.logEvidence() < 0.5 * views.size() ? unexplained + 1 : 0;
  }

  @Override
  public Pose estimate() {
    double[] mean = filter.mean();
    double sin = filter.expectation(state -> Math.sin(state[0]));
    double cos = filter.expectation(state -> Math.cos(state[0]));
    return new Pose(Math.atan2(sin, cos), mean[1], mean[2]);
  }

  @Override
  public Belief<Cell> places() {
    Grid floor = Grid.of(X, Y);
    return filter.marginal(
        floor.states(), state -> floor.cellAt(within(X, state[1]), within(Y, state[2])));
  }

  private static double within(Axis axis, double coordinate) {
    return Math.clamp(coordinate, axis.min(), axis.max());
  }
}

package io.github.bayesfilter.examples.localize;

import io.github.bayesfilter.BayesFilter;
import io.github.bayesfilter.Belief;
import io.github.bayesfilter.examples.localize.Wheels.Motion;
import io.github.bayesfilter.grid.Cell;
import io.github.bayesfilter.grid.Grid;
import io.github.bayesfilter.grid.GridMotion;
import java.util.List;

/** The exact filter on cells of 5 degrees by 10 cm by 10 cm. */
final class GridLocalizer implements Localizer {
  private static final double KIDNAPPING = 1e-8;

  private final Grid grid = Grid.of(HEADING, X, Y);
  private final BayesFilter<Cell, Motion, List<Camera.View>> filter;

  GridLocalizer() {
    GridMotion<Motion> motion =
        GridMotion.<Motion>builder(grid)
            .shift(HEADING, m -> m.move().heading())
            .shift(X, HEADING, (m, heading) -> new Pose(heading, 0, 0).then(m.move()).x())
            .shift(Y, HEADING, (m, heading) -> new Pose(heading, 0, 0).then(m.move()).y())
            .noise(HEADING, Motion::headingError)
            .noise(X, Motion::placeError)
            .noise(Y, Motion::placeError)
            .kidnapping(KIDNAPPING)
            .build();
    filter = BayesFilter.of(grid.uniform(), motion, grid.sensor(new Camera()));
  }

  @Override
  public void update(Motion motion, List<Camera.View> views) {
    filter.update(motion, views.isEmpty() ? null : views);
  }

  @Override
  public Pose estimate() {
    double[] mean = grid.mean(filter);
    return new Pose(mean[0], mean[1], mean[2]);
  }

  @Override
  public Belief<Cell> places() {
    return grid.marginal(filter.belief(), X, Y);
  }
}

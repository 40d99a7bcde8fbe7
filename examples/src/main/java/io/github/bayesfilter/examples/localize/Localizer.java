package io.github.bayesfilter.examples.localize;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.grid.Axis;
import io.github.bayesfilter.grid.Cell;
import java.util.List;

/** A filter over the state (heading, x, y), which starts with no idea of it. */
interface Localizer {
  Axis HEADING = Axis.wrapping("heading", -Math.PI, Math.PI, 72);
  Axis X = Axis.walled("x", -1, 6, 70);
  Axis Y = Axis.walled("y", -5, 6, 110);

  void update(Wheels.Motion motion, List<Camera.View> views);

  Pose estimate();

  /** Returns the belief over the cells of {@code Grid.of(X, Y)}. */
  Belief<Cell> places();
}

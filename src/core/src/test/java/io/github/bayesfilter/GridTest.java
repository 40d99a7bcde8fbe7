package io.github.bayesfilter;

import static io.github.bayesfilter.Models.EXACT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.bayesfilter.grid.Axis;
import io.github.bayesfilter.grid.Cell;
import io.github.bayesfilter.grid.Grid;
import io.github.bayesfilter.grid.GridMotion;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GridTest {
  private static final Axis X = Axis.walled("x", -5, 5, 100);
  private static final Axis Y = Axis.walled("y", -2, 2, 40);
  private static final Axis HEADING = Axis.wrapping("heading", -Math.PI, Math.PI, 12);
  private static final Grid LINE = Grid.of(X);
  private static final MeasurementModel<double[], Double> RULER =
      MeasurementModel.fromLog((at, z) -> -50 * (at[0] - z) * (at[0] - z));

  private static <A> BayesFilter<Cell, A, Double> filter(
      Grid grid, GridMotion.Builder<A> motion, double... start) {
    return BayesFilter.of(
        Belief.certain(grid.states(), grid.cellAt(start)), motion.build(), grid.sensor(RULER));
  }

  private static GridMotion.Builder<Double> slide(Grid grid, Axis axis) {
    return GridMotion.<Double>builder(grid).shift(axis, distance -> distance);
  }

  @ParameterizedTest
  @CsvSource({"true, 0, 1, .1 .7 .2 0 0", "true, 0, 0, .7 .2 0 0 .1", "false, 4, 1, 0 0 0 0 1"})
  void kernelOnARingAndAgainstAWall(boolean wraps, int start, double move, String expected) {
    Axis axis = new Axis("x", 0, 5, 5, wraps);
    Grid grid = Grid.of(axis);
    var filter = filter(grid, slide(grid, axis).kernel(axis, 0.1, 0.7, 0.2), start);
    filter.predict(move);
    assertThat(filter.belief().probabilities())
        .containsExactly(
            Stream.of(expected.split(" ")).mapToDouble(Double::parseDouble).toArray(), EXACT);
  }

  @Test
  void torusWrapsEachAxisByItself() {
    Axis row = Axis.wrapping("row", 0, 2, 2);
    Axis column = Axis.wrapping("column", 0, 3, 3);
    Grid torus = Grid.of(row, column);
    var down = filter(torus, slide(torus, row), 0, 0);
    var on = filter(torus, slide(torus, column), 0, 2);
    down.predict(1.0);
    on.predict(1.0);
    assertThat(down.probability(torus.cellAt(1, 0))).isEqualTo(1);
    assertThat(on.probability(torus.cellAt(0, 0))).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"1000, 0", "1000, 0.02", "1000, 0.3", "7, 0.05", "3, 0.12", "1, 0.07", "1, 0.5"})
  void anyNumberOfMovesGivesTheSameMeanAndVariance(int moves, double noise) {
    var filter =
        filter(LINE, slide(LINE, X).noise(X, distance -> noise * Math.sqrt(distance)), 0.05);
    for (int move = 0; move < moves; move++) {
      filter.predict(1.03 / moves);
    }
    assertThat(LINE.mean(filter.belief())[0]).isCloseTo(1.08, within(1e-9));
    assertThat(LINE.covariance(filter.belief())[0][0])
        .isCloseTo(1.03 * noise * noise, within(1e-9));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void tinyMovesAlongATurningHeadingTraceAnArc(boolean headingFirst) {
    Grid grid = headingFirst ? Grid.of(HEADING, X, Y) : Grid.of(X, Y, HEADING);
    var motion =
        GridMotion.<Double>builder(grid)
            .shift(HEADING, distance -> distance)
            .shift(X, HEADING, (distance, heading) -> distance * Math.cos(heading))
            .shift(Y, HEADING, (distance, heading) -> distance * Math.sin(heading));
    double start = HEADING.centre(6);
    var filter =
        headingFirst
            ? filter(grid, motion, start, 0.05, 0.05)
            : filter(grid, motion, 0.05, 0.05, start);
    for (int move = 0; move < 200; move++) {
      filter.predict(0.005);
    }
    double[] mode = grid.mode(filter.belief());
    assertThat(filter.belief().entropy()).isZero();
    assertThat(grid.mean(filter.belief())).containsExactly(mode, within(1e-9));
    assertThat(mode[headingFirst ? 1 : 0])
        .isCloseTo(0.05 + Math.sin(start + 1) - Math.sin(start), within(0.003));
    assertThat(mode[headingFirst ? 2 : 1])
        .isCloseTo(0.05 - Math.cos(start + 1) + Math.cos(start), within(0.003));
  }

  @Test
  void offsetIsSeenBySensorsAndSurvivesFailureCopyAndResume() {
    var filter = filter(LINE, slide(LINE, X), 0.05);
    filter.update(0.03, 0.08);
    assertThat(filter.logEvidence()).isCloseTo(0, EXACT);
    assertThatThrownBy(() -> filter.update(0.01, Double.NaN)).hasMessageContaining("NaN");
    assertThatThrownBy(() -> filter.predict(Double.NaN))
        .hasMessageContaining("shift of x under action NaN");
    var resumed = filter(LINE, slide(LINE, X), 3);
    resumed.resume(filter.checkpoint());
    for (var same : List.of(filter.copy(), resumed, filter)) {
      same.correct(0.08);
      assertThat(same.logEvidence()).isCloseTo(0, EXACT);
      same.predict(0.03);
      assertThat(same.mostLikely()).isEqualTo(LINE.cellAt(0.15));
      assertThat(LINE.mean(same.belief())[0]).isCloseTo(0.11, EXACT);
    }
    filter.reset();
    assertThat(LINE.mean(filter.belief())[0]).isCloseTo(0.05, EXACT);
  }

  @Test
  void momentsGoTheShortWayRoundAndMarginalsKeepTheirTails() {
    Grid grid = Grid.of(HEADING, X);
    Belief<Cell> belief =
        grid.fromLogDensity(at -> {
          double turn = HEADING.difference(at[0], 3.1) / 0.5;
          return -0.5 * (turn * turn + Math.pow((at[1] - 1) / 0.1, 2));
        });
    assertThat(grid.mean(belief)).containsExactly(new double[] {3.1, 1}, within(1e-5));
    assertThat(grid.covariance(belief)[0]).containsExactly(new double[] {0.25, 0}, within(1e-5));
    assertThat(grid.mode(belief)[0]).isEqualTo(HEADING.centre(11));
    Belief<Cell> expected = belief.marginal(cell -> LINE.cellAt(cell.coordinate(X)));
    Reference.assertBelief(grid.marginal(belief, X), expected.logProbabilities(), "x");
    assertThat(expected.logProbability(LINE.cellAt(-5))).isLessThan(-1_000);
  }

  @Test
  void stepAllocatesNothing() {
    Grid grid = Grid.of(HEADING, Y).blocking(at -> at[1] > 1.5);
    var motion =
        slide(grid, HEADING)
            .shift(Y, HEADING, (d, heading) -> d * heading)
            .noise(Y, d -> 0.1)
            .kidnapping(1e-3);
    var filter = filter(grid, motion, 0, 0);
    Double move = 0.03;
    AllocationTest.assertAllocatesNothing(() -> {
      for (int step = 0; step < 200; step++) {
        filter.update(move, move);
      }
    });
  }

  @Test
  void mistakesAreNamed() {
    assertThatThrownBy(() -> Axis.walled("x", 1, 1, 5)).hasMessageContaining("min < max");
    assertThatThrownBy(() -> Grid.of(X, X)).hasMessageContaining("one name");
    assertThatThrownBy(() -> Grid.of(X, Y, Axis.walled("z", 0, 1, 1 << 30)))
        .hasMessageContaining("Too many cells");
    assertThatThrownBy(() -> LINE.cellAt(6)).hasMessageContaining("not on axis x");
    assertThatThrownBy(() -> LINE.blocking(at -> true)).hasMessageContaining("every cell");
    assertThatThrownBy(() -> slide(LINE, Y)).hasMessageContaining("expected one of [x]");
    assertThatThrownBy(() -> slide(LINE, X).kernel(X, 0.5, 0.5)).hasMessageContaining("odd");
    assertThatThrownBy(() -> filter(LINE, slide(LINE, X).noise(X, d -> d), 0).predict(-1.0))
        .hasMessageContaining("noise of x under action -1.0");
  }

  private static final Axis TRACK = Axis.walled("line", 0, 10, 100);

  @Test
  void aTableOfAGridMotionMovesAsFarOnAverage() {
    Grid grid = Grid.of(TRACK);
    for (var motion :
        List.of(
            GridMotion.<Double>builder(grid).noise(TRACK, d -> 0.005),
            GridMotion.<Double>builder(grid).kernel(TRACK, 0.1, 0.8, 0.1))) {
      var table =
          TransitionModel.tabulate(
              grid.states(), List.of(0.06), motion.shift(TRACK, d -> d).build());
      var filter =
          BayesFilter.<Cell, Double, Double>of(
              Belief.certain(grid.states(), grid.cellAt(3.05)), table, (cell, z) -> 1);
      assertThat(grid.mean(filter.forecast(0.06, 20))[0]).isCloseTo(4.25, within(1e-9));
    }
  }

  @Test
  void aChainOfDriversPassesSmallShiftsOnAndACircleIsRefused() {
    Axis push = Axis.walled("push", -1, 1, 5);
    Axis speed = Axis.walled("speed", -10.5, 10.5, 21);
    Grid grid = Grid.of(push, speed, TRACK);
    var motion =
        GridMotion.<Double>builder(grid)
            .shift(speed, push, (dt, a) -> dt * a)
            .shift(TRACK, speed, (dt, v) -> dt * v);
    Belief<Cell> later =
        BayesFilter.<Cell, Double, Double>of(
                Belief.certain(grid.states(), grid.cellAt(0.4, 0, 3.05)),
                motion.build(),
                (cell, z) -> 1)
            .forecast(0.1, 10);
    assertThat(grid.mean(later)).containsExactly(new double[] {0.4, 0.4, 3.23}, within(1e-6));
    assertThatIllegalArgumentException()
        .isThrownBy(motion.shift(push, TRACK, (dt, x) -> -x)::build)
        .withMessageContaining("circle");
  }

  @Test
  void aMarginalKeepsTheOffsetAndAMotionMustKnowTheObstacles() {
    Grid grid = Grid.of(Axis.walled("other", 0, 1, 2), TRACK);
    var motion = GridMotion.<Double>builder(grid).shift(TRACK, d -> d).build();
    Belief<Cell> moved =
        BayesFilter.<Cell, Double, Double>of(
                Belief.certain(grid.states(), grid.cellAt(0, 0.3)), motion, (cell, z) -> 1)
            .forecast(0.04, 1);
    assertThat(Grid.of(TRACK).mean(grid.marginal(moved, TRACK))[0]).isCloseTo(0.39, within(1e-9));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> motion.bind(grid.blocking(at -> at[1] > 5).states()))
        .withMessageContaining("obstacles");
  }

  @Test
  void theMeanOfAFilterIsThatOfItsBelief() {
    Grid grid = Grid.of(HEADING, X);
    var filter = filter(grid, slide(grid, X).noise(HEADING, distance -> 0.3), 3, 0.05);
    for (int step = 0; step < 5; step++) {
      filter.update(0.013, step % 2 == 0 ? 3.0 : -20.0);
      assertThat(grid.mean(filter)).containsExactly(grid.mean(filter.belief()), EXACT);
    }
    assertThat(grid.mean(filter)[1]).isCloseTo(0.115, EXACT);
    assertThatIllegalArgumentException().isThrownBy(() -> LINE.mean(filter));
  }

  @Test
  void aQueryCannotChangeItsFilter() {
    Grid grid = Grid.of(HEADING, X);
    var filter = filter(grid, slide(grid, X), 3, 0.05);
    filter.update(0.013, -20.0);
    var before = filter.belief();
    assertThatIllegalStateException()
        .isThrownBy(() -> filter.indexed().query(weights -> weights.setProduct(weights, weights)));
    double first = filter.indexed().query(weights -> weights.freeze().logProbability(0));
    assertThat(first).isCloseTo(before.weights().logProbability(0), EXACT);
    for (int step = 0; step < 5; step++) {
      filter.update(0.013, 3.0);
    }
    assertThat(filter.steps()).isEqualTo(6);
  }
}

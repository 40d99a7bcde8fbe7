package io.github.bayesfilter.examples.localize;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.grid.Axis;
import io.github.bayesfilter.grid.Grid;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CameraTest {
  @Test
  void wholeLinesAgreeWithSingleCells() {
    Grid grid =
        Grid.of(Axis.wrapping("heading", -Math.PI, Math.PI, 24), Localizer.X, Localizer.Y)
            .blocking(at -> at[1] < 0);
    var views =
        List.of(
            new Camera.View(new Pose(0, 3, 4), 2.5, 0.3),
            new Camera.View(new Pose(0, 2, 4), 3, 0.5));
    var sensor = grid.sensor(new Camera());
    Weights lines = sensor.likelihoods(grid.states(), views, new Weights(grid.states().size()));
    double[] actual = IntStream.range(0, lines.size()).mapToDouble(lines::get).toArray();
    double[] expected =
        grid.states().asList().stream()
            .mapToDouble(cell -> sensor.likelihood(cell, views))
            .toArray();
    assertThat(Arrays.stream(expected).max().orElseThrow()).isGreaterThan(100);
    assertThat(actual).containsExactly(expected, within(1e-7));
  }
}

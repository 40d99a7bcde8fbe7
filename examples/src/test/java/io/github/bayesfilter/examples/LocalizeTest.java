package io.github.bayesfilter.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LocalizeTest {
  @TempDir Path folder;

  private static double rmse(String output) {
    List<String> lines = output.lines().toList();
    assertThat(lines.getLast()).startsWith("rmse_m: ");
    return Double.parseDouble(lines.getLast().substring("rmse_m: ".length()));
  }

  @ParameterizedTest
  @CsvSource({"2, grid, 0.2", "3, grid, 0.2", "2, particles, 0.15", "3, particles, 0.15"})
  void realRobotIsFound(int robot, String method, double goal) {
    Path run = Run.data("mrclam/dataset6_robot" + robot);
    assertThat(rmse(Run.output("localize", run, "--method", method))).isBetween(0.01, goal);
  }

  @ParameterizedTest
  @ValueSource(strings = {"grid", "particles"})
  void kidnappedRobotIsFoundAgain(String method) throws IOException {
    Path picture = folder.resolve("run.png");
    assertThat(rmse(Run.output("localize", "--method", method, "--picture", picture)))
        .isLessThan(0.15);
    assertThat(ImageIO.read(picture.toFile()).getWidth()).isEqualTo(4 * 340);
  }

  private void writeRun(String prefix, String odometry) throws IOException {
    Files.writeString(folder.resolve("Barcodes.dat"), "6 60\n7 70\n");
    Files.writeString(folder.resolve("Landmark_Groundtruth.dat"), "6 4 0 0 0\n7 4 2 0 0\n");
    Files.writeString(
        folder.resolve(prefix + "Measurement.dat"), "1 60 3 0\n1 70 3 0.59\n1 99 1 0\n");
    Files.writeString(folder.resolve(prefix + "Odometry.dat"), odometry);
  }

  @Test
  void withoutGroundTruthThePathIsPrintedHoweverTheFilesAreSaved() throws IOException {
    writeRun("Robot1_", "# time, speed, turn\n0 0.1 0\n2 0.1 0\n");
    String clean = Run.output("localize", folder);
    assertThat(clean).startsWith("time_s,x_m,y_m,heading_rad").hasLineCount(6);
    writeRun("Robot2_", "\uFEFFMy robot\r\n\r\n2;1e-1;0\r\n0,\t0.1,0\r\n");
    assertThat(Run.refusal("localize", folder)).contains("--robot");
    assertThat(Run.output("localize", folder, "--robot", 2)).isEqualTo(clean);
  }

  @Test
  void mistakesAreNamed() throws IOException {
    assertThat(Run.refusal("localize", folder)).contains("no Landmark_Groundtruth.dat");
    writeRun("", "0 0.1 0\n2 0,1 0\n");
    assertThat(Run.refusal("localize", folder)).contains("Odometry.dat, line 2", "decimal points");
    writeRun("", "0 0.1 0\n2 NaN 0\n");
    assertThat(Run.refusal("localize", folder)).contains("line 2", "'NaN' in column 2");
  }
}

package io.github.bayesfilter.benchmarks;

import io.github.bayesfilter.charts.Chart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/** Draws the ratios of the cases that span many sizes, from the tables of the performance page. */
public final class RatioChart {
  private static final Pattern ROW =
      Pattern.compile(
          "(?m)^\\| ([a-z-]+)/(\\d+) \\|[^|]+\\|[^|]+\\| ([\\d.]+) \\(([\\d.]+)[^|]+\\|[^|]+\\| ([\\d.]+)");

  private RatioChart() {}

  /** Takes the page and the picture to write. */
  public static void main(String[] args) throws IOException {
    String page = Files.readString(Path.of(args[0]));
    List<Chart> panels = new ArrayList<>();
    for (String work : List.of("dense", "bank", "tiny", "smooth", "viterbi", "em")) {
      var rows = ROW.matcher(page).results().filter(row -> row.group(1).equals(work)).toList();
      IntFunction<double[]> column =
          group -> rows.stream().mapToDouble(row -> Double.parseDouble(row.group(group))).toArray();
      double[] sizes =
          Arrays.stream(column.apply(2)).map(size -> Math.log(size) / Math.log(2)).toArray();
      panels.add(
          new Chart(work, "log2 of the states", "best peer's time over ours")
              .line("vector", sizes, column.apply(3))
              .line("portable", sizes, column.apply(5))
              .points("goal for vector", sizes, column.apply(4)));
    }
    Chart.save(Path.of(args[1]), panels, 3, 360, 280);
  }
}

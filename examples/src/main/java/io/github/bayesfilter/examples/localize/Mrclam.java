package io.github.bayesfilter.examples.localize;

import io.github.bayesfilter.examples.common.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringTokenizer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a run of the UTIAS Multi-Robot Cooperative Localization and Mapping data set. */
final class Mrclam {
  private static final double MAX_SECONDS = 1e6;

  private final Path folder;
  private final List<Path> files;
  private final String prefix;

  private Mrclam(Path folder, @Nullable Integer robot) throws IOException {
    this.folder = folder;
    if (!Files.isDirectory(folder)) {
      throw new IOException(folder + " is not a folder");
    }
    try (Stream<Path> listed = Files.list(folder)) {
      files = listed.sorted().toList();
    }
    prefix = robot == null ? "(Robot\\d+_)?" : "Robot" + robot + "_";
  }

  /** Reads one robot's files, whose names may begin with {@code RobotN_}. */
  static RobotLog read(Path folder, @Nullable Integer robot) throws IOException {
    return new Mrclam(folder, robot).read();
  }

  private RobotLog read() throws IOException {
    Map<Double, Pose> bySubject = new LinkedHashMap<>();
    for (double[] row : rows("", "Landmark_Groundtruth", 5)) {
      bySubject.put(row[0], new Pose(0, row[1], row[2]));
    }
    Map<Double, Pose> byBarcode = new HashMap<>();
    for (double[] row : rows("", "Barcodes", 2)) {
      Optional.ofNullable(bySubject.get(row[0])).ifPresent(mark -> byBarcode.put(row[1], mark));
    }
    List<RobotLog.Sighting> sightings = new ArrayList<>();
    for (double[] row : rows(prefix, "Measurement", 4)) {
      // The other barcodes are robots and misreadings.
      Pose landmark = byBarcode.get(row[1]);
      if (landmark != null) {
        sightings.add(new RobotLog.Sighting(row[0], landmark, row[2], row[3]));
      }
    }
    if (sightings.isEmpty()) {
      throw new IOException(folder + ": no measurement has the barcode of a landmark");
    }
    List<double[]> truth =
        find(prefix, "Groundtruth").isEmpty() ? List.of() : rows(prefix, "Groundtruth", 4);
    RobotLog log =
        new RobotLog(
            List.copyOf(bySubject.values()),
            rows(prefix, "Odometry", 3).stream()
                .map(row -> new RobotLog.Command(row[0], row[1], row[2]))
                .toList(),
            sightings,
            truth.stream()
                .map(row -> new RobotLog.Fix(row[0], new Pose(row[3], row[1], row[2])))
                .toList());
    if (log.duration() > MAX_SECONDS) {
      throw new IOException(
          folder + ": the odometry spans " + log.duration() + " s, and the limit is 10^6");
    }
    return log;
  }

  private List<Path> find(String start, String name) {
    return files.stream()
        .filter(
            file -> String.valueOf(file.getFileName()).matches("(?i)" + start + name + "\\.dat"))
        .toList();
  }

  /** Returns a file's rows in order of their first column. */
  private List<double[]> rows(String start, String name, int columns) throws IOException {
    List<Path> found = find(start, name);
    if (found.size() != 1) {
      throw new IOException(
          folder
              + (found.isEmpty()
                  ? " has no " + start + name + ".dat"
                  : " has several robots; choose one with --robot"));
    }
    List<double[]> rows = new ArrayList<>();
    Text.forEachLine(
        found.getFirst(),
        line -> {
          StringTokenizer fields = new StringTokenizer(line, " \t\u00a0,;\"");
          String first = fields.hasMoreTokens() ? fields.nextToken() : "#";
          boolean title = rows.isEmpty() && Character.isLetter(first.charAt(0));
          if (!first.startsWith("#") && !title) {
            rows.add(parse(first, fields, columns));
          }
        });
    if (rows.isEmpty()) {
      throw new IOException(found.getFirst() + " has no rows");
    }
    rows.sort(Comparator.comparingDouble(row -> row[0]));
    return rows;
  }

  private static double[] parse(String first, StringTokenizer rest, int columns) {
    double[] row = new double[columns];
    if (rest.countTokens() != columns - 1) {
      throw new IllegalArgumentException(
          "got "
              + (rest.countTokens() + 1)
              + " fields; expected "
              + columns
              + " numbers with decimal points");
    }
    for (int column = 0; column < columns; column++) {
      String field = column == 0 ? first : rest.nextToken();
      try {
        row[column] = Double.parseDouble(field);
      } catch (NumberFormatException e) {
        row[column] = Double.NaN;
      }
      if (!Double.isFinite(row[column])) {
        throw new IllegalArgumentException(
            "'" + field + "' in column " + (column + 1) + " is not a number");
      }
    }
    return row;
  }
}

package io.github.bayesfilter.cli;

import io.github.bayesfilter.charts.Progress;
import io.github.bayesfilter.io.Alphabet;
import io.github.bayesfilter.io.Channel;
import io.github.bayesfilter.io.CsvTable;
import io.github.bayesfilter.io.LogLayout;
import io.github.bayesfilter.io.LogReader;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.Flushable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** How to read logs. */
final class LogOptions {
  @Option(
      names = "--column",
      paramLabel = "NAME=HEADER",
      description = "Read a column, such as observation or action, under another name.")
  Map<String, String> headers = new LinkedHashMap<>();

  @Option(
      names = "--empty-rows",
      paramLabel = "skip|missing",
      description = "What an empty row means in a log that has only sensors' columns.")
  CsvTable.EmptyRows emptyRows = CsvTable.EmptyRows.REFUSE;

  @Option(
      names = "--letter-case",
      paramLabel = "keep|ignore",
      description = "In learning, whether names that differ only in letter case are two or one.")
  Alphabet.LetterCase letterCase = Alphabet.LetterCase.REFUSE;

  /** Returns the name in the header of one of the model's columns. */
  String header(String column) {
    return headers.entrySet().stream()
        .filter(entry -> entry.getKey().equalsIgnoreCase(column))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(column);
  }

  /** Returns a layout under the names in the header. */
  LogLayout rename(LogLayout layout) {
    for (String name : headers.keySet()) {
      if (!name.equalsIgnoreCase("action")
          && layout.columns().stream().noneMatch(name::equalsIgnoreCase)) {
        throw new IllegalArgumentException(
            "--column names " + name + ", but the model's columns are " + layout.columns());
      }
    }
    return new LogLayout(
        layout.channels().stream()
            .map(c ->
                new Channel(c.columns().stream().map(this::header).toList(), c.kind(), c.symbols()))
            .toList(),
        layout.symbols(),
        layout
            .actions()
            .map(names -> new LogLayout.Names(header(names.column()), names.alphabet())),
        layout.states(),
        layout.carried());
  }

  LogReader reader(CsvTable table, LogLayout layout) throws IOException {
    LogReader reader = new LogReader(table, layout);
    table.treatEmptyRowsAs(reader.hasOnlySensors() ? emptyRows : CsvTable.EmptyRows.SKIP);
    return reader;
  }

  /** Returns a bar for the bytes of a log. */
  static Progress progress(Path log) throws IOException {
    return new Progress("reading", Files.isRegularFile(log) ? Files.size(log) : -1);
  }

  /**
   * Opens a file, or standard input for {@code -}, and flushes whenever it has to wait for more.
   */
  static CsvTable open(
      Path log, Streams io, List<String> expected, Progress progress, Flushable beforeWaiting)
      throws IOException {
    boolean piped = log.toString().equals("-");
    boolean live = piped || !Files.isRegularFile(log);
    if (!piped && Files.isDirectory(log)) {
      throw new IOException(log + " is a folder");
    }
    InputStream source =
        piped
            ? io.in()
            : Files.exists(log) ? new FileInputStream(log.toFile()) : Files.newInputStream(log);
    InputStream watched =
        new FilterInputStream(source) {
          private long bytes;

          @Override
          public int read(byte[] buffer, int offset, int length) throws IOException {
            if (live && in.available() == 0) {
              beforeWaiting.flush();
            }
            int count = in.read(buffer, offset, length);
            bytes += Math.max(0, count);
            if (!live) {
              progress.stepTo(bytes);
            }
            return count;
          }
        };
    return CsvTable.open(watched, piped ? "standard input" : log.toString(), expected);
  }
}

package io.github.bayesfilter.io;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.core.io.NumberOutput;

/**
 * Writes CSV in UTF-8, cell by cell. Numbers keep all their digits, and text that a spreadsheet
 * would run as a formula gets an apostrophe in front. A failed write throws {@link
 * java.io.UncheckedIOException}.
 */
public final class CsvOutput implements Flushable {
  private static final String FORMULA_STARTS = "=+-@\t\r";
  private static final Pattern NUMBER = Pattern.compile("[-+]?\\d*[.,]?\\d+([eE][-+]?\\d+)?");

  private final CsvWriter csv;
  private final List<String> row = new ArrayList<>();

  /** Writes to a stream, which it does not close. */
  public CsvOutput(OutputStream out) {
    csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).bufferSize(1 << 16).build(out);
  }

  private static boolean isFormula(String text) {
    return !text.isEmpty()
        && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0
        && !NUMBER.matcher(text).matches();
  }

  static String unguarded(String cell) {
    return cell.startsWith("'") && isFormula(cell.substring(1)) ? cell.substring(1) : cell;
  }

  /** Adds a cell of text. */
  public CsvOutput text(String cell) {
    row.add(isFormula(cell) ? "'" + cell : cell);
    return this;
  }

  /** Adds a whole number. */
  public CsvOutput whole(long cell) {
    row.add(Long.toString(cell));
    return this;
  }

  /** Adds a number, in the fewest digits that read back the same; NaN leaves the cell empty. */
  public CsvOutput number(double cell) {
    row.add(Double.isNaN(cell) ? "" : NumberOutput.toString(cell, true));
    return this;
  }

  /** Writes the row. */
  public void endRow() {
    csv.writeRecord(row);
    row.clear();
  }

  @Override
  public void flush() throws IOException {
    csv.flush();
  }
}

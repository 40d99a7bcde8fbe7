package io.github.bayesfilter.io;

import de.siegmar.fastcsv.reader.CsvParseException;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberInput;

/**
 * Reads a table row by row, as people save one: UTF-8, or UTF-16 with a byte-order mark; commas,
 * semicolons, tabs or bars; decimal commas; a title above the header; R's row names; stray spaces
 * and empty rows. Column names match in any letter case. A mistake gets an {@link IOException} that
 * names the source, the line and the column. It never waits for more than the row that it returns.
 */
public final class CsvTable implements Closeable {
  /** What a row with nothing in it means. */
  public enum EmptyRows {
    /** Nothing. */
    SKIP,
    /** A step whose cells are all missing. */
    MISSING,
    /**
     * Where it has a cell for each column it could be either, so it is an error, except at the end.
     */
    REFUSE
  }

  private static final Set<String> MISSING =
      Set.of("", "NA", "na", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null");
  private static final Pattern THOUSANDS = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");

  private final String source;
  private final BufferedReader text;
  private final CsvHeader header;
  private final CsvRow row = new CsvRow();
  private @Nullable Iterator<CsvRow> rows;
  private EmptyRows emptyRows = EmptyRows.SKIP;

  private long line;

  private CsvStyle style = new CsvStyle(CsvHeader.NONE, false, false, (char) 0);

  /** 1 if rows start with a name that the header lacks, and otherwise 0. */
  private int offset;

  private long rowName = -1;
  private boolean ended;
  private char decimalMark;

  /** Empty rows that are still to be returned, ahead of the one in {@link #row}. */
  private long owed;

  private boolean empty;

  private CsvTable(InputStream bytes, String source, Collection<String> expected)
      throws IOException {
    this.source = source;
    try {
      BOMInputStream marked =
          BOMInputStream.builder()
              .setInputStream(bytes)
              .setByteOrderMarks(
                  ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
              .get();
      Charset charset =
          Charset.forName(Objects.requireNonNullElse(marked.getBOMCharsetName(), "UTF-8"));
      text = new BufferedReader(new InputStreamReader(marked, charset), 1 << 16);
      header = CsvHeader.find(text, expected);
    } catch (IOException | CsvParseException e) {
      bytes.close();
      throw failure(e);
    }
  }

  /** Opens a file, and finds the header that has the expected column names. */
  public static CsvTable open(Path file, Collection<String> expected) throws IOException {
    return open(Files.newInputStream(file), file.toString(), expected);
  }

  /** The same for a stream, which it takes over; {@code source} names that in messages. */
  public static CsvTable open(InputStream bytes, String source, Collection<String> expected)
      throws IOException {
    return new CsvTable(bytes, source, expected);
  }

  /** Sets what an empty row means; by default, nothing. */
  public void treatEmptyRowsAs(EmptyRows meaning) {
    emptyRows = meaning;
  }

  /** Returns the names of the columns. */
  public List<String> columns() {
    return header.names();
  }

  /** Returns whether there is a column of a name. */
  public boolean has(String name) {
    return columns().stream().anyMatch(name::equalsIgnoreCase);
  }

  /** Returns the index of the one column of a name; an exact match comes before others. */
  public int column(String name) throws IOException {
    Predicate<String> same = columns().contains(name) ? name::equals : name::equalsIgnoreCase;
    int[] found =
        IntStream.range(0, columns().size()).filter(i -> same.test(columns().get(i))).toArray();
    if (found.length != 1) {
      throw new IOException(
          "%s, line %d: expected one column named %s, but the header has %s"
              .formatted(source, header.line(), name, columns()));
    }
    return found[0];
  }

  /** Moves to the next row, or returns false at the end. */
  public boolean next() throws IOException {
    if (empty) {
      line++;
      empty = --owed > 0;
      return empty || (!ended && accept());
    }
    long ambiguous = 0;
    while (parse()) {
      if (!row.blank || (row.count == 1 && row.startsQuoted)) {
        return ambiguous == 0 ? accept() : afterEmptyRows(ambiguous);
      }
      if (emptyRows != EmptyRows.SKIP && Math.max(1, row.count) == columns().size()) {
        line = ambiguous++ == 0 ? header.line() + row.line() : line;
      }
    }
    ended = true;
    return ambiguous > 0 && emptyRows == EmptyRows.MISSING && afterEmptyRows(ambiguous);
  }

  private boolean afterEmptyRows(long count) throws IOException {
    if (emptyRows == EmptyRows.REFUSE) {
      throw error(
          "the row is empty, which may be a gap in the file or a missing observation; write NA for a missing one, or say how to treat empty rows");
    }
    owed = count;
    empty = true;
    return true;
  }

  private boolean parse() throws IOException {
    try {
      if (rows == null) {
        style = CsvStyle.of(text, header);
        offset = style.rowNames() ? 1 : 0;
        rows = CsvHeader.parser(style.separator()).build(row, text).iterator();
      }
      return rows.hasNext() && rows.next().count >= 0;
    } catch (UncheckedIOException | CsvParseException e) {
      throw failure(e.getCause() instanceof Exception cause ? cause : e);
    }
  }

  private boolean accept() throws IOException {
    line = header.line() + row.line();
    int width = columns().size() + offset;
    if (row.broken != null
        && row.broken
            .lines()
            .skip(1)
            .anyMatch(
                inner -> inner.chars().filter(c -> c == style.separator()).count() >= width - 1)) {
      throw error("a quote that opens here takes in the rows below; close it, or remove it");
    }
    if (style.counting()) {
      rowName = rowName < 0 ? Long.parseLong(row.fields[0]) : rowName + 1;
      if (!row.fields[0].equals(Long.toString(rowName))) {
        throw error(
            "the rows above start with a number that the header does not name, and here it stops counting; name every column");
      }
    }
    for (int i = Math.min(row.count, width); i < Math.max(row.count, width); i++) {
      if (!(i < row.count ? row.fields[i] : columns().get(i - offset)).isEmpty()) {
        throw error(
            "the row has "
                + row.count
                + " cells, and "
                + width
                + " are expected; name every column, row names too, and quote a cell that holds the separator");
      }
    }
    return true;
  }

  /** Returns a cell of the current row, without the spaces around it. */
  public String text(int column) {
    return empty || column + offset >= row.count ? "" : row.fields[column + offset];
  }

  /** Returns a cell that will be written again, unless its bytes could not be decoded. */
  public String decodedText(int column) throws IOException {
    if (text(column).indexOf('\uFFFD') >= 0) {
      throw error(column, "this is not UTF-8 text; save the file as CSV in UTF-8");
    }
    return text(column);
  }

  /** Returns whether a cell is empty, or says NA or the like. */
  public boolean isMissing(int column) {
    return MISSING.contains(text(column));
  }

  /** Returns a cell as a finite number, with a decimal point or comma. */
  public double number(int column) throws IOException {
    String cell = text(column);
    char mark = cell.indexOf(',') >= 0 ? ',' : cell.indexOf('.') >= 0 ? '.' : decimalMark;
    if (mark != decimalMark) {
      if (decimalMark != 0) {
        throw error(
            column,
            "'"
                + cell
                + "' has a '"
                + mark
                + "' but earlier decimals have a '"
                + decimalMark
                + "'; use one decimal mark, and no thousands separator");
      }
      boolean usual = (mark == ',') == (header.separator() == ';');
      if (!usual && mark != style.decimalMark() && THOUSANDS.matcher(cell).matches()) {
        throw error(
            column,
            "the "
                + (mark == ',' ? "comma" : "point")
                + " in '"
                + cell
                + "' may mark decimals or thousands; remove thousands separators, or write another number of decimals");
      }
      decimalMark = mark;
    }
    try {
      double value = NumberInput.parseDouble(cell.replace(',', '.').replace('\u2212', '-'), true);
      if (Double.isFinite(value)
          && cell.charAt(cell.length() - 1) <= '9'
          && cell.indexOf('x') < 0) {
        return value;
      }
      throw new NumberFormatException(cell);
    } catch (NumberFormatException e) {
      throw error(column, "'" + cell + "' is not a finite number");
    }
  }

  /** Returns a cell as a whole number from 0 to 2^31 - 1. */
  public int count(int column) throws IOException {
    double value = number(column);
    if (value < 0 || value != (int) value || THOUSANDS.matcher(text(column)).matches()) {
      throw error(
          column,
          "'"
              + text(column)
              + "' is not a count; expected a whole number from 0, with no separator");
    }
    return (int) value;
  }

  /** Returns the line of the current row, counted from 1. */
  public long line() {
    return line;
  }

  /** Returns an error that names the current row. */
  public IOException error(String cause) {
    return new IOException(source + ", line " + line + ": " + cause);
  }

  /** Returns an error that names a cell of the current row. */
  public IOException error(int column, String cause) {
    return error(line, columns().get(column), cause);
  }

  IOException error(long at, String column, String cause) {
    return new IOException(source + ", line " + at + ", column " + column + ": " + cause);
  }

  private IOException failure(Exception cause) {
    return new IOException(source + ": " + cause.getMessage(), cause);
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}

package io.github.bayesfilter.io;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The fields of the parser's current row. One object serves every row. */
final class CsvRow extends AbstractBaseCsvCallbackHandler<CsvRow> {
  String[] fields = new String[16];
  int count;
  boolean startsQuoted;
  boolean blank;

  /** The last quoted cell that holds a line break, or null. */
  @Nullable String broken;

  @Override
  protected void handleBegin(long line) {
    count = 0;
    blank = true;
    broken = null;
  }

  @Override
  protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
    if (count == fields.length) {
      fields = Arrays.copyOf(fields, 2 * count);
    }
    String field = new String(buffer, offset, length).strip();
    if (!quoted && field.length() > 1 && field.startsWith("\"") && field.endsWith("\"")) {
      // A space before the quote hid it from the parser.
      field = field.substring(1, field.length() - 1).replace("\"\"", "\"");
    }
    if (quoted && (field.indexOf('\n') >= 0 || field.indexOf('\r') >= 0)) {
      broken = field;
    }
    startsQuoted = count == 0 ? quoted : startsQuoted;
    blank &= field.isEmpty();
    fields[count++] = field;
  }

  @Override
  protected CsvRow buildRecord() {
    return this;
  }

  long line() {
    return getStartingLineNumber();
  }
}

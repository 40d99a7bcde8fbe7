package io.github.bayesfilter.io;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/**
 * The header of a table: the first line that has all the expected names under some separator.
 *
 * @param names the names as written, without the spaces around them
 * @param line counted from 1
 * @param quoted whether its first name is in quotes
 */
record CsvHeader(List<String> names, char separator, int line, boolean quoted) {
  /** Stands for no separator, so that a comma in a single column is a decimal comma. */
  static final char NONE = '\u001f';

  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final int SEARCHED_LINES = 100;

  /** Reads up to and including the header, and no further. */
  static CsvHeader find(BufferedReader text, Collection<String> expected) throws IOException {
    List<String> closest = List.of();
    long most = -1;
    int number = 0;
    for (String line; number < SEARCHED_LINES && (line = text.readLine()) != null; ) {
      number++;
      CsvHeader found = null;
      for (char separator : SEPARATORS) {
        List<String> names = split(line, separator);
        long matched =
            expected.stream()
                .filter(name -> names.stream().anyMatch(name::equalsIgnoreCase))
                .count();
        if (matched == expected.size() && (found == null || names.size() > found.names.size())) {
          found =
              new CsvHeader(
                  names,
                  names.size() == 1 ? NONE : separator,
                  number,
                  line.strip().startsWith("\""));
        }
        if (matched > most
            ? !names.isEmpty()
            : matched == most && names.size() > closest.size() && closest.size() < 2) {
          most = matched;
          closest = names;
        }
      }
      if (found != null) {
        return found;
      }
    }
    throw notFound(expected, closest);
  }

  private static IOException notFound(Collection<String> expected, List<String> closest) {
    if (closest.toString().chars().anyMatch(c -> c < '\t')) {
      return new IOException("it is not CSV text; unpack it, or save it as CSV");
    }
    return new IOException(
        closest.isEmpty()
            ? "it is empty; expected a header with " + expected
            : "no header has the columns " + expected + "; the closest line has " + closest);
  }

  static List<String> split(String line, char separator) {
    if (line.isBlank()) {
      return List.of();
    }
    CsvRow row = parser(separator).ofSingleCsvRecord(new CsvRow(), line);
    return List.of(Arrays.copyOf(row.fields, row.count));
  }

  // Text after a closing quote must pass: titles have it, as has a header under a wrong separator.
  @SuppressWarnings("removal")
  static CsvReader.CsvReaderBuilder parser(char separator) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .skipEmptyLines(false)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .allowExtraCharsAfterClosingQuote(true);
  }
}

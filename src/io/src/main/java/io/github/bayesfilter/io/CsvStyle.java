package io.github.bayesfilter.io;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What the first rows say about all of them.
 *
 * @param rowNames whether each row starts with a name that the header lacks, as R writes them
 * @param counting whether those names are unquoted, and so are trusted only while they count up
 * @param decimalMark a mark that some cell can only have for decimals, or 0
 */
record CsvStyle(char separator, boolean rowNames, boolean counting, char decimalMark) {
  private static final int SAMPLED = 1 << 15;
  private static final Pattern SURE_DECIMAL =
      Pattern.compile("[-+]?(?:\\d+([.,])(?:\\d{1,2}|\\d{4,})|(?:0|\\d{4,})([.,])\\d+)");

  /** A header that starts like this has its own column for a counter. */
  private static final Pattern COUNTER =
      Pattern.compile("(?i)|id|step|index|row|n|no|t|time|year|frame|#");

  /** Looks ahead without consuming anything, and waits for no line that it could do without. */
  static CsvStyle of(BufferedReader text, CsvHeader header) throws IOException {
    text.mark(2 * SAMPLED);
    StringBuilder sample = new StringBuilder();
    readLine(text, sample);
    String first = sample.toString().strip();
    char separator = separator(header, first);
    List<String> cells = CsvHeader.split(first, separator);
    int width = header.names().size();
    boolean numbered = cells.size() == width + 1 && cells.getFirst().matches("\\d{1,18}");
    boolean quoted = numbered && first.startsWith("\"") && header.quoted();
    boolean counting =
        numbered
            && !quoted
            && !cells.get(width).isEmpty()
            && !COUNTER.matcher(header.names().getFirst()).matches();
    if (counting) {
      List<String> second = CsvHeader.split(readLine(text, sample).strip(), separator);
      counting =
          second.size() == width + 1
              && second.getFirst().equals(Long.toString(Long.parseLong(cells.getFirst()) + 1));
    }
    for (int lines = 0; lines < 20 && separator != ',' && text.ready(); lines++) {
      readLine(text, sample);
    }
    text.reset();
    return new CsvStyle(
        separator, quoted || counting, counting, decimalMark(sample.toString(), separator));
  }

  /** Under a header of one name, only a quoted row name shows that there is a separator. */
  private static char separator(CsvHeader header, String first) {
    return header.separator() == CsvHeader.NONE && first.matches("\"\\d+\"[,;\t].*")
        ? first.charAt(first.indexOf('"', 1) + 1)
        : header.separator();
  }

  /** Appends the next line that is not blank, and returns it. */
  private static String readLine(BufferedReader text, StringBuilder sample) throws IOException {
    int start = sample.length();
    boolean begun = false;
    for (int c; sample.length() < SAMPLED && (c = text.read()) >= 0; ) {
      sample.append((char) c);
      if (begun && (c == '\n' || c == '\r')) {
        break;
      }
      begun |= c > ' ';
    }
    return sample.substring(start);
  }

  private static char decimalMark(String sample, char separator) {
    Set<Character> marks =
        sample
            .lines()
            .flatMap(line -> CsvHeader.split(line, separator).stream())
            .map(SURE_DECIMAL::matcher)
            .filter(Matcher::matches)
            .map(cell -> cell.group(cell.group(1) != null ? 1 : 2).charAt(0))
            .collect(Collectors.toSet());
    return marks.size() == 1 ? marks.iterator().next() : 0;
  }
}

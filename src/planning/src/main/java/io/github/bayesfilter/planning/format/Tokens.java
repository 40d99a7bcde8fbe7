package io.github.bayesfilter.planning.format;

import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The words, numbers and colons of a file, read in place. */
final class Tokens {
  private static final double[] POWERS =
      IntStream.rangeClosed(0, 22).mapToDouble(k -> Double.parseDouble("1e" + k)).toArray();
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");

  private final byte[] text;
  private int start;
  private int end;
  private int line = 1;
  private int previousLine = 1;

  Tokens(byte[] text) {
    this.text = text;
    end = text.length > 2 && text[0] == (byte) 0xEF && text[1] == (byte) 0xBB ? 3 : 0;
    next();
  }

  /** Moves to the next token. */
  void next() {
    previousLine = line;
    start = afterSpace();
    int at = start;
    while (at < text.length
        && (text[at] > ' ' || text[at] < 0)
        && text[at] != ':'
        && text[at] != '#') {
      at++;
    }
    end = at == start ? Math.min(text.length, at + 1) : at;
  }

  private int afterSpace() {
    int at = end;
    for (boolean comment = false; at < text.length; at++) {
      byte c = text[at];
      if (c == '\n' || c == '\r') {
        line += c == '\n' && at > 0 && text[at - 1] == '\r' ? 0 : 1;
        comment = false;
      } else if (c == '#') {
        comment = true;
      } else if (!comment && c != ' ' && c != '\t') {
        break;
      }
    }
    return at;
  }

  boolean atEnd() {
    return start == text.length;
  }

  /** Returns the line of the current token, or at the end that of the last. */
  int line() {
    return atEnd() ? previousLine : line;
  }

  String word() {
    return new String(text, start, end - start, StandardCharsets.UTF_8);
  }

  boolean is(char symbol) {
    return end == start + 1 && text[start] == symbol;
  }

  boolean skip(char symbol) {
    boolean found = is(symbol);
    if (found) {
      next();
    }
    return found;
  }

  boolean skip(String word) {
    boolean found =
        end - start == word.length() && text[start] == word.charAt(0) && word().equals(word);
    if (found) {
      next();
    }
    return found;
  }

  void require(char symbol) {
    if (!skip(symbol)) {
      throw expected("'" + symbol + "'");
    }
  }

  boolean startsNumber() {
    return !atEnd()
        && ((text[start] >= '0' && text[start] <= '9')
            || text[start] == '.'
            || text[start] == '-'
            || text[start] == '+');
  }

  /** Returns the token as a whole number, without moving on, or -1 if it is none. */
  int whole() {
    int value = atEnd() || end - start > 9 ? -1 : 0;
    for (int at = start; at < end && value >= 0; at++) {
      value = text[at] >= '0' && text[at] <= '9' ? 10 * value + text[at] - '0' : -1;
    }
    return value;
  }

  /** Reads a number from a range; {@code what} names it in errors. */
  double number(double least, double largest, String what) {
    double value = startsNumber() ? parse() : Double.NaN;
    if (!(value >= least && value <= largest)) {
      throw expected(what);
    }
    next();
    return value;
  }

  /** Up to 15 digits over a power of ten are both exact, so one division rounds correctly. */
  private double parse() {
    long digits = 0;
    int point = end - 1;
    boolean plain = end - start <= 15 && text[end - 1] >= '0';
    for (int at = text[start] == '-' ? start + 1 : start; at < end && plain; at++) {
      if (text[at] == '.' && point == end - 1) {
        point = at;
      } else {
        plain = text[at] >= '0' && text[at] <= '9';
        digits = 10 * digits + text[at] - '0';
      }
    }
    if (plain) {
      return (text[start] == '-' ? -digits : digits) / POWERS[end - 1 - point];
    }
    return NUMBER.matcher(word()).matches() ? Double.parseDouble(word()) : Double.NaN;
  }

  IllegalArgumentException expected(String what) {
    String found = word().length() > 40 ? word().substring(0, 40) + "..." : word();
    boolean binary = found.chars().anyMatch(c -> c < ' ' || c == 0xFFFD);
    return error(
        line(),
        "expected "
            + what
            + ", but "
            + (atEnd()
                ? "the file ends"
                : binary ? "this is not UTF-8 text" : "found '" + found + "'"));
  }

  static IllegalArgumentException error(int line, String cause) {
    return new IllegalArgumentException("line " + line + ": " + cause);
  }
}

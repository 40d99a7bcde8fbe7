package io.github.bayesfilter.planning.format;

import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.internal.Limits;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The states, actions or observations of a file, which may be named or only counted. */
final class Names {
  /** The index that {@code *} stands for. */
  static final int ALL = -1;

  static final Set<String> RESERVED =
      Set.of(
          "discount",
          "values",
          "states",
          "actions",
          "observations",
          "start",
          "include",
          "exclude",
          "T",
          "O",
          "R",
          "uniform",
          "identity",
          "reset",
          "reward",
          "cost");
  private static final Pattern NAME = Pattern.compile("\\p{L}[\\p{L}\\p{N}_.-]*");

  final StateSpace<String> space;
  private final String kind;

  /** Reads a count or a list of names. */
  Names(Tokens tokens, String kind) {
    this.kind = kind;
    int count = tokens.whole();
    Set<String> names = new LinkedHashSet<>();
    if (count > 0) {
      if (count > Limits.STATES || 120L * count > Runtime.getRuntime().maxMemory()) {
        throw Tokens.error(tokens.line(), "too many " + kind + "s for this heap: " + count);
      }
      IntStream.range(0, count).forEach(i -> names.add(Integer.toString(i)));
      tokens.next();
    }
    for (; count < 0 && isName(tokens.word()); tokens.next()) {
      if (!names.add(tokens.word())) {
        throw Tokens.error(tokens.line(), "the " + kind + " " + tokens.word() + " is listed twice");
      }
    }
    if (names.isEmpty()) {
      throw tokens.expected("the number of " + kind + "s, or their names");
    }
    space = StateSpace.of(List.copyOf(names));
  }

  static boolean isName(String word) {
    return NAME.matcher(word).matches() && !RESERVED.contains(word);
  }

  int size() {
    return space.size();
  }

  /** Reads a name, an index or {@code *}. */
  int read(Tokens tokens) {
    int index = tokens.whole();
    if (tokens.is('*')) {
      index = ALL;
    } else if (index < 0 && space.contains(tokens.word())) {
      index = space.indexOf(tokens.word());
    } else if (index < 0 || index >= size()) {
      throw tokens.expected(
          "one of the " + kind + "s " + space + ", an index below " + size() + " or *");
    }
    tokens.next();
    return index;
  }
}

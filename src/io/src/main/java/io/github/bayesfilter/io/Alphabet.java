package io.github.bayesfilter.io;

import io.github.bayesfilter.StateSpace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Matches cells to names: exactly, or else apart from letter case, a ".0" after a whole number, and
 * the apostrophe that keeps a name from being a formula. It belongs to one thread.
 */
public final class Alphabet {
  private static final int MOST_DISCOVERED = 100_000;
  private static final Pattern WHOLE = Pattern.compile("(-?\\d+)[.,]0{1,2}");

  private final @Nullable LetterCase growth;
  private final List<String> names = new ArrayList<>();
  private final Map<String, String> exact = new HashMap<>();
  private final Map<String, List<String>> loose = new HashMap<>();

  /** What two new names mean that differ only in letter case. */
  public enum LetterCase {
    /** Two things. */
    KEEP,
    /** One thing. */
    IGNORE,
    /** It could be either, so it is an error. */
    REFUSE
  }

  private Alphabet(@Nullable LetterCase growth) {
    this.growth = growth;
  }

  /** Returns the alphabet of some names. */
  public static Alphabet of(List<String> names) {
    Alphabet alphabet = new Alphabet(null);
    names.forEach(alphabet::add);
    return alphabet;
  }

  /** Returns an alphabet that takes each new name in its first spelling, up to 100,000. */
  public static Alphabet discovering(LetterCase letterCase) {
    return new Alphabet(letterCase);
  }

  /** Returns the names, in the order in which they came. */
  public List<String> names() {
    return List.copyOf(names);
  }

  private String add(String name) {
    names.add(name);
    exact.put(name, name);
    loose.computeIfAbsent(key(name), key -> new ArrayList<>()).add(name);
    return name;
  }

  private String key(String cell) {
    String text = CsvOutput.unguarded(cell).strip();
    Matcher whole = WHOLE.matcher(text);
    String bare = whole.matches() ? whole.group(1) : text;
    return growth == LetterCase.KEEP ? bare : bare.toLowerCase(Locale.ROOT);
  }

  /** Returns the name in a cell, or null if the cell is missing. */
  @Nullable String read(CsvTable table, int column) throws IOException {
    String cell = table.text(column);
    String name = exact.get(cell);
    if (name != null) {
      return name;
    }
    List<String> like = cell.isEmpty() ? List.of() : loose.getOrDefault(key(cell), List.of());
    if (like.size() == 1 && !cell.equals("NA")) {
      if (growth == LetterCase.REFUSE && cell.equalsIgnoreCase(like.getFirst())) {
        throw table.error(
            column,
            "'"
                + cell
                + "' and the earlier '"
                + like.getFirst()
                + "' may be one name or two; spell them alike, or say --letter-case keep or ignore");
      }
      if (exact.size() < 2 * MOST_DISCOVERED) {
        exact.put(cell, like.getFirst());
      }
      return like.getFirst();
    }
    if (table.isMissing(column)) {
      return null;
    }
    table.decodedText(column);
    if (growth == null) {
      throw table.error(
          column,
          "'"
              + cell
              + "' is "
              + (like.isEmpty()
                  ? "unknown; expected one of " + StateSpace.of(names)
                  : "ambiguous between " + like));
    }
    if (names.size() == MOST_DISCOVERED) {
      throw table.error(column, "more than 100,000 different names; are they measurements?");
    }
    return add(CsvOutput.unguarded(cell));
  }
}

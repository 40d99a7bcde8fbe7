package io.github.bayesfilter.planning.format;

import io.github.bayesfilter.internal.Checks;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a file declares before its tables. */
final class Preamble {
  final Names states;
  final Names actions;

  /** Null in a fully observed process. */
  final @Nullable Names observations;

  final double[] start;
  double discount = Double.NaN;
  boolean costs;

  Preamble(Tokens tokens) {
    Map<String, Names> lists = new HashMap<>();
    Set<String> given = new HashSet<>();
    while (Set.of("discount", "values", "states", "actions", "observations")
        .contains(tokens.word())) {
      String key = tokens.word();
      if (!given.add(key)) {
        throw Tokens.error(tokens.line(), key + " is given twice");
      }
      tokens.next();
      tokens.require(':');
      switch (key) {
        case "discount" -> discount = tokens.number(0, 1, "a discount from 0 to 1");
        case "values" -> costs = readCosts(tokens);
        default -> lists.put(key, new Names(tokens, key.substring(0, key.length() - 1)));
      }
    }
    states = required(lists, "states", tokens);
    actions = required(lists, "actions", tokens);
    observations = lists.get("observations");
    start = new double[states.size()];
    int line = tokens.line();
    if (tokens.skip("start")) {
      readStart(tokens, line);
    } else {
      Arrays.fill(start, 1);
    }
    if (Arrays.stream(start).sum() == 0) {
      throw Tokens.error(line, "start leaves no state");
    }
  }

  private static boolean readCosts(Tokens tokens) {
    boolean cost = tokens.skip("cost") || tokens.skip("costs");
    if (!cost && !tokens.skip("reward") && !tokens.skip("rewards")) {
      throw tokens.expected("reward or cost");
    }
    return cost;
  }

  private static Names required(Map<String, Names> lists, String key, Tokens tokens) {
    Names names = lists.get(key);
    if (names == null) {
      throw tokens.expected("'" + key + ":'");
    }
    return names;
  }

  private void readStart(Tokens tokens, int line) {
    boolean excluding = tokens.skip("exclude");
    boolean listing = excluding || tokens.skip("include");
    tokens.require(':');
    if (!listing && tokens.skip("uniform")) {
      Arrays.fill(start, 1);
    } else if (!listing && tokens.startsNumber()) {
      readNumbers(tokens, line);
    } else {
      Arrays.fill(start, excluding ? 1 : 0);
      do {
        int state = states.read(tokens);
        Arrays.fill(
            start, Math.max(0, state), state < 0 ? start.length : state + 1, excluding ? 0 : 1);
      } while (tokens.startsNumber() || Names.isName(tokens.word()));
    }
  }

  /** A lone whole number is an index, unless it is the one probability of the one state. */
  private void readNumbers(Tokens tokens, int line) {
    int index = tokens.whole();
    start[0] = tokens.number(0, Double.MAX_VALUE, "a probability");
    if (index >= 0 && index < start.length && !tokens.startsNumber()) {
      start[0] = 0;
      start[index] = 1;
      return;
    }
    for (int s = 1; s < start.length; s++) {
      start[s] =
          tokens.number(0, 1, start.length + " probabilities after start, or an index below that");
    }
    if (!Checks.isOne(Arrays.stream(start).sum())) {
      throw Tokens.error(
          line,
          "the probabilities of start sum to "
              + Arrays.stream(start).sum()
              + "; expected 1, within 1e-5");
    }
  }
}

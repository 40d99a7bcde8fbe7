package io.github.bayesfilter.planning.format;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.internal.Limits;
import io.github.bayesfilter.planning.Pomdp;
import java.util.Arrays;

/**
 * Reads the statements of a {@code .pomdp} file. An error is an IllegalArgumentException with its
 * line.
 */
final class Parser {
  private static final double LARGEST_PROBABILITY = 1 + 1e-5;

  private final Tokens tokens;
  private final Preamble head;
  private final Table moves;
  private final Table sights;
  private final Rewards rewards = new Rewards();
  private final Table.Row reset;

  private Parser(Tokens tokens) {
    this.tokens = tokens;
    head = new Preamble(tokens);
    moves = new Table(head.actions.size(), head.states.size(), head.states.size());
    sights = new Table(head.actions.size(), head.states.size(), kinds());
    reset = Table.Row.of(Belief.fromWeights(head.states.space, head.start).probabilities());
  }

  static Pomdp<String, String, String> parse(byte[] text) {
    return Limits.build("the model", () -> new Parser(new Tokens(text)).statements());
  }

  private int kinds() {
    return head.observations == null ? 1 : head.observations.size();
  }

  private Pomdp<String, String, String> statements() {
    if (head.observations == null) {
      sights.setRow(Names.ALL, Names.ALL, Table.Row.filled(1), 0);
    }
    while (!tokens.atEnd()) {
      int line = tokens.line();
      if (tokens.skip('T')) {
        probabilities(moves, head.states, line);
      } else if (head.observations != null && tokens.skip('O')) {
        probabilities(sights, head.observations, line);
      } else if (tokens.skip('R')) {
        rewards();
      } else if (tokens.skip("OO")) {
        throw Tokens.error(
            line,
            "an OO statement makes the observation depend on the state before the move, which a POMDP cannot express; put that into the state");
      } else {
        throw tokens.expected(
            tokens.startsNumber()
                ? "no more numbers"
                : head.observations == null
                    ? "T or R, as no observations are declared"
                    : "T, O or R");
      }
    }
    return Assembly.of(
        head,
        moves.finish(
            (a, s) ->
                "the transitions from state "
                    + head.states.space.get(s)
                    + " under action "
                    + head.actions.space.get(a),
            tokens.line()),
        sights.finish(
            (a, s) ->
                "the observations in state "
                    + head.states.space.get(s)
                    + " after action "
                    + head.actions.space.get(a),
            tokens.line()),
        rewards);
  }

  /** Some writers put a colon before the numbers too. */
  private void probabilities(Table table, Names columns, int line) {
    tokens.require(':');
    int action = head.actions.read(tokens);
    if (!tokens.skip(':')) {
      matrix(table, action, columns, line);
      return;
    }
    int state = head.states.read(tokens);
    if (tokens.skip(':')) {
      int column = columns.read(tokens);
      tokens.skip(':');
      table.set(
          action,
          state,
          column,
          tokens.number(0, LARGEST_PROBABILITY, "a probability from 0 to 1"),
          line);
    } else if (tokens.skip("uniform")) {
      table.setRow(action, state, Table.Row.filled(1.0 / columns.size()), line);
    } else {
      table.setRow(
          action,
          state,
          table.equals(moves) && tokens.skip("reset") ? reset : row(columns.size()),
          line);
    }
  }

  private void matrix(Table table, int action, Names columns, int line) {
    if (tokens.skip("uniform")) {
      table.setRow(action, Names.ALL, Table.Row.filled(1.0 / columns.size()), line);
      return;
    }
    boolean identity = tokens.skip("identity");
    if (identity && columns.size() != head.states.size()) {
      throw Tokens.error(line, "identity needs as many observations as states");
    }
    for (int s = 0; s < head.states.size(); s++) {
      int rowLine = identity ? line : tokens.line();
      table.setRow(
          action,
          s,
          identity ? new Table.Row(0, new int[] {s}, new double[] {1}) : row(columns.size()),
          rowLine);
    }
  }

  private Table.Row row(int width) {
    double[] entries = new double[width];
    String what = "a probability from 0 to 1, in a row of " + width;
    Arrays.setAll(entries, c -> tokens.number(0, LARGEST_PROBABILITY, what));
    return Table.Row.of(entries);
  }

  /** Fields that are left off are spelled out by a list of numbers. */
  private void rewards() {
    tokens.require(':');
    int action = head.actions.read(tokens);
    boolean hasState = tokens.skip(':');
    if (!hasState && head.observations != null) {
      throw tokens.expected("':'");
    }
    int state = hasState ? head.states.read(tokens) : 0;
    if (hasState && tokens.skip(':')) {
      rewardsOnArrival(action, state, head.states.read(tokens), true);
      return;
    }
    for (int k = 0; k < (hasState ? 1 : head.states.size()); k++) {
      for (int next = 0; next < head.states.size(); next++) {
        rewardsOnArrival(action, hasState ? state : k, next, false);
      }
    }
  }

  private void rewardsOnArrival(int action, int state, int next, boolean mayGoOn) {
    if (head.observations == null) {
      rewards.set(action, state, next, Names.ALL, reward());
    } else if (mayGoOn && tokens.skip(':')) {
      int seen = head.observations.read(tokens);
      tokens.skip(':');
      rewards.set(action, state, next, seen, reward());
    } else {
      for (int seen = 0; seen < kinds(); seen++) {
        rewards.set(action, state, next, seen, reward());
      }
    }
  }

  private double reward() {
    return tokens.number(-1e100, 1e100, "a reward");
  }
}

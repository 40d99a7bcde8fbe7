package io.github.bayesfilter.planning.format;

import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.internal.AtomicFile;
import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.planning.Policy;
import io.github.bayesfilter.planning.Pomdp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Reads and writes policies in pomdp-solve's {@code .alpha} format: for each vector a line with the
 * index of its action, a line of values, and an empty line. Costs are negated, so the vector with
 * the largest mean always acts.
 */
public final class AlphaFormat {
  private AlphaFormat() {}

  /**
   * Reads a policy for a model.
   *
   * @throws IOException naming the line and the cause, if the file is malformed or does not fit
   */
  public static <S, A> Policy<S, A> read(Pomdp<S, A, ?> pomdp, Path file) throws IOException {
    Tokens tokens = new Tokens(Files.readAllBytes(file));
    List<Policy.Vector<A>> vectors = new ArrayList<>();
    try {
      do {
        int action = tokens.whole();
        if (action < 0 || action >= pomdp.actions().size()) {
          throw tokens.expected("the index of an action, below " + pomdp.actions().size());
        }
        tokens.next();
        int line = tokens.line();
        DoubleStream.Builder values = DoubleStream.builder();
        while (!tokens.atEnd() && tokens.line() == line) {
          values.add(tokens.number(-Double.MAX_VALUE, Double.MAX_VALUE, "a value"));
        }
        double[] row = values.build().toArray();
        Checks.requireLength(row.length, pomdp.states().size(), "line " + line, "state");
        vectors.add(new Policy.Vector<>(pomdp.actions().get(action), row));
      } while (!tokens.atEnd());
      return Policy.of(pomdp, vectors);
    } catch (IllegalArgumentException e) {
      throw new IOException(file + ", " + e.getMessage(), e);
    }
  }

  /**
   * Writes a policy, replacing the file atomically.
   *
   * @throws IllegalArgumentException if it has a horizon, for which the format has no place
   */
  public static <S, A> void write(Pomdp<S, A, ?> pomdp, Policy<S, A> policy, Path file)
      throws IOException {
    if (policy.hasHorizon()) {
      throw new IllegalArgumentException(
          "Under a horizon each step has its own vectors, and an .alpha file holds one set");
    }
    StateSpace<A> actions = StateSpace.of(pomdp.actions());
    AtomicFile.write(
        file,
        out -> {
          for (Iterator<Policy.Vector<A>> vectors = policy.vectors(0).iterator();
              vectors.hasNext(); ) {
            Policy.Vector<A> vector = vectors.next();
            out.write(
                actions.indexOf(vector.action())
                    + "\n"
                    + PomdpFormat.numbers(vector.values())
                    + "\n\n");
          }
        });
  }
}

package io.github.bayesfilter.planning.format;

import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.engine.Workspace;
import io.github.bayesfilter.internal.AtomicFile;
import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.internal.Limits;
import io.github.bayesfilter.planning.Pomdp;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;

/**
 * Reads and writes Cassandra's {@code .pomdp} format. Counted states are named "0", "1" and so on.
 */
public final class PomdpFormat {
  private PomdpFormat() {}

  /**
   * Reads a file, which is decompressed if its name ends in {@code .gz}. One without rewards or a
   * discount still serves for filtering.
   *
   * @throws IOException naming the line and the cause, if the file is malformed or too large
   */
  public static Pomdp<String, String, String> read(Path file) throws IOException {
    try (InputStream raw = Files.newInputStream(file)) {
      try {
        return Parser.parse(
            Limits.build("the file", () -> bytes(raw, file.toString().endsWith(".gz"))));
      } catch (IllegalArgumentException | UncheckedIOException e) {
        throw new IOException(
            file + ", " + (e.getCause() instanceof IOException cause ? cause : e).getMessage(), e);
      }
    }
  }

  private static byte[] bytes(InputStream raw, boolean compressed) {
    try (InputStream in = compressed ? new GZIPInputStream(raw, 1 << 16) : raw) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Reads a model from text.
   *
   * @throws IllegalArgumentException naming the line and the cause, if it is malformed
   */
  public static Pomdp<String, String, String> parse(String text) {
    return Parser.parse(text.getBytes(StandardCharsets.UTF_8));
  }

  /**
   * Writes a model, replacing the file atomically. A list whose texts are not all distinct names of
   * the format is written as its count.
   *
   * @throws IllegalArgumentException if the model has a horizon, for which the format has no place;
   *     if its observations do not sum to 1; or if the name ends in {@code .gz}
   */
  public static <S, A, Z> void write(Pomdp<S, A, Z> pomdp, Path file) throws IOException {
    if (pomdp.horizon().isPresent() || file.toString().endsWith(".gz")) {
      throw new IllegalArgumentException(
          "A .pomdp file is written uncompressed, and has no place for a horizon");
    }
    AtomicFile.write(
        file,
        out -> {
          if (pomdp.discount().isPresent()) {
            out.write("discount: " + number(pomdp.discount().getAsDouble()) + "\n");
          }
          out.write("values: " + (pomdp.minimises() ? "cost" : "reward") + "\n");
          out.write(
              list("states", pomdp.states().asList())
                  + list("actions", pomdp.actions())
                  + list("observations", pomdp.observations()));
          out.write("start: " + numbers(pomdp.model().prior().probabilities()) + "\n");
          for (int a = 0; a < pomdp.actions().size(); a++) {
            writeAction(pomdp, a, out);
          }
        });
  }

  private static <S, A, Z> void writeAction(Pomdp<S, A, Z> pomdp, int a, Writer out)
      throws IOException {
    StateSpace<S> states = pomdp.states();
    A action = pomdp.actions().get(a);
    Transition transition = pomdp.model().motion().bind(states).of(action);
    Workspace row = new Workspace(states.size());
    for (int s = 0; s < states.size(); s++) {
      String place = ": " + a + " : " + s + " : ";
      int count = transition.successors(s, row.states(), row.probabilities());
      for (int k = 0; k < count; k++) {
        out.write("T" + place + row.states()[k] + " " + number(row.probabilities()[k]) + "\n");
      }
      double sum = 0;
      for (int z = 0; z < pomdp.observations().size(); z++) {
        double p =
            pomdp.model().sensor(action).likelihood(states.get(s), pomdp.observations().get(z));
        out.write(p > 0 ? "O" + place + z + " " + number(p) + "\n" : "");
        sum += p;
      }
      if (!Checks.isOne(sum)) {
        throw Checks.badSum(
            "Observations in state " + states.get(s) + " after action " + action, sum);
      }
      out.write(
          pomdp.hasRewards()
              ? "R" + place + "* : * " + number(pomdp.reward(states.get(s), action)) + "\n"
              : "");
    }
  }

  private static String list(String kind, List<?> values) {
    List<String> names =
        values.stream()
            .map(String::valueOf)
            .filter(name -> name.matches("[A-Za-z][\\w-]*") && Names.isName(name))
            .distinct()
            .toList();
    return kind
        + ": "
        + (names.size() == values.size() ? String.join(" ", names) : values.size())
        + "\n";
  }

  static String numbers(double[] values) {
    return Arrays.stream(values).mapToObj(PomdpFormat::number).collect(Collectors.joining(" "));
  }

  /** Other parsers know only a small e. */
  private static String number(double value) {
    return Double.toString(value).replace('E', 'e');
  }
}

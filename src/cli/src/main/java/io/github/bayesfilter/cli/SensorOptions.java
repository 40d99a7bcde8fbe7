package io.github.bayesfilter.cli;

import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.io.Alphabet;
import io.github.bayesfilter.io.Channel;
import io.github.bayesfilter.io.LogLayout;
import io.github.bayesfilter.learning.CategoricalSensor;
import io.github.bayesfilter.learning.GaussianSensor;
import io.github.bayesfilter.learning.LearnableSensor;
import io.github.bayesfilter.learning.MixtureSensor;
import io.github.bayesfilter.learning.PoissonSensor;
import io.github.bayesfilter.learning.ProductSensor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which columns to learn sensors for, and of which family. */
final class SensorOptions {
  @Option(
      names = "--categorical",
      split = ",",
      paramLabel = "COLUMN",
      description = "Columns of symbols. With no sensor named, the column observation is one.")
  List<String> categorical = new ArrayList<>();

  @Option(
      names = "--poisson",
      split = ",",
      paramLabel = "COLUMN",
      description = "Columns of counts.")
  List<String> poisson = new ArrayList<>();

  @Option(
      names = "--gaussian",
      paramLabel = "COLUMN[,COLUMN...]",
      description =
          "Columns of one normal reading, with a full covariance. Repeat it for independent ones.")
  List<String> gaussian = new ArrayList<>();

  @Option(
      names = "--components",
      defaultValue = "1",
      description = "Make each Gaussian a mixture of this many.")
  int components = 1;

  boolean namesAny() {
    return !(categorical.isEmpty() && poisson.isEmpty() && gaussian.isEmpty());
  }

  /** Returns the layout of logs whose alphabets are still to be discovered. */
  LogLayout layout(Alphabet.LetterCase letterCase) {
    List<Channel> channels = new ArrayList<>();
    (namesAny() ? categorical : List.of("observation"))
        .forEach(
            column -> channels.add(new Channel(List.of(column), Channel.Kind.SYMBOL, List.of())));
    poisson.forEach(
        column -> channels.add(new Channel(List.of(column), Channel.Kind.COUNT, List.of())));
    gaussian.forEach(columns ->
        channels.add(
            new Channel(
                List.of(columns.strip().split("\\s*,\\s*", -1)), Channel.Kind.VECTOR, List.of())));
    List<String> named = channels.stream().flatMap(channel -> channel.columns().stream()).toList();
    if (Set.copyOf(named).size() < named.size()) {
      throw new IllegalArgumentException("a column is named twice among the sensors: " + named);
    }
    return new LogLayout(
        channels,
        channels.stream().map(channel -> Alphabet.discovering(letterCase)).toList(),
        Optional.empty(),
        Optional.empty(),
        List.of());
  }

  /** Returns sensors that know nothing yet, for logs that have been read. */
  ProductSensor<String, List<@Nullable Object>> blank(StateSpace<String> states, LogLayout layout) {
    List<LearnableSensor<String, ?, ?>> sensors = new ArrayList<>();
    for (int k = 0; k < layout.channels().size(); k++) {
      Channel channel = layout.channels().get(k);
      int width = channel.columns().size();
      GaussianSensor<String, double[]> normal =
          width == 1 ? GaussianSensor.diagonal(states, 1) : GaussianSensor.full(states, width);
      sensors.add(
          switch (channel.kind()) {
            case SYMBOL ->
                CategoricalSensor.uniform(
                    states, sorted(layout.symbols().get(k), channel.columns().getFirst()));
            case COUNT ->
                PoissonSensor.of(
                    states, DoubleStream.generate(() -> 1).limit(states.size()).toArray());
            case VECTOR ->
                components == 1
                    ? normal
                    : MixtureSensor.of(Collections.nCopies(components, normal));
          });
    }
    return Channel.product(sensors);
  }

  /** Returns discovered names in an order that does not depend on the rows', with 9 before 10. */
  static List<String> sorted(Alphabet alphabet, String column) {
    if (alphabet.names().isEmpty()) {
      throw new IllegalArgumentException("the column " + column + " has no values");
    }
    return alphabet.names().stream()
        .sorted(
            Comparator.<String>comparingInt(
                    name -> name.matches("\\d+") ? name.length() : Integer.MAX_VALUE)
                .thenComparing(String.CASE_INSENSITIVE_ORDER))
        .toList();
  }
}

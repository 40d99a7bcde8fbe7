package io.github.bayesfilter.io;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.HiddenModel;
import io.github.bayesfilter.MarkovChain;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.TransitionModel;
import io.github.bayesfilter.internal.Digest;
import io.github.bayesfilter.learning.CategoricalSensor;
import io.github.bayesfilter.learning.GaussianSensor;
import io.github.bayesfilter.learning.LearnableSensor;
import io.github.bayesfilter.learning.MixtureSensor;
import io.github.bayesfilter.learning.PoissonSensor;
import io.github.bayesfilter.learning.ProductSensor;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds a model from its JSON. */
final class ModelReader {
  private final StateSpace<String> states;
  private final @Nullable StateSpace<String> actions;
  private final List<Channel> channels = new ArrayList<>();

  private ModelReader(Field root) {
    states = root.get("states").names();
    actions = root.has("actions") ? root.get("actions").names() : null;
  }

  static NamedModel read(Field root) {
    root.requireFormat(ModelFormat.FORMAT, ModelFormat.VERSION);
    root.allow(
        "format", "version", "comment", "states", "prior", "actions", "transitions", "sensors");
    return new ModelReader(root).model(root);
  }

  private NamedModel model(Field root) {
    Field start = root.get("prior");
    Belief<String> prior =
        root.has("prior")
            ? start.placed(() -> Belief.of(states, start.shares(states)))
            : Belief.uniform(states);
    TransitionModel<String, Object> motion =
        root.get("transitions").placed(() -> motion(root.get("transitions")));
    List<Field> sensors = root.get("sensors").items();
    if (sensors.isEmpty()) {
      throw root.get("sensors").expected("at least one sensor");
    }
    StringBuilder content = new StringBuilder();
    Stream.of("states", "prior", "actions", "transitions", "sensors")
        .forEach(key -> describe(root.get(key).node(), content));
    String id = Digest.of(Stream.of(content.toString().getBytes(StandardCharsets.UTF_8)));
    if (actions == null || sensors.stream().noneMatch(sensor -> sensor.has("byAction"))) {
      ProductSensor<String, List<@Nullable Object>> product = product(sensors, 0);
      return new NamedModel(
          HiddenModel.of(prior, motion, product), List.copyOf(channels), Optional.of(product), id);
    }
    Map<Object, ProductSensor<String, List<@Nullable Object>>> byAction = new HashMap<>();
    for (int a = 0; a < actions.size(); a++) {
      byAction.put(actions.get(a), product(sensors, a));
    }
    return new NamedModel(
        HiddenModel.withActionSensor(
            prior, motion, action -> Objects.requireNonNull(byAction.get(action))),
        List.copyOf(channels),
        Optional.empty(),
        id);
  }

  /** Writes the content in a form that spacing, the order of keys and the JDK do not change. */
  private static void describe(@Nullable Object node, StringBuilder into) {
    into.append('(');
    switch (node) {
      case Number number -> into.append(Double.doubleToLongBits(number.doubleValue()));
      case Map<?, ?> object ->
          object.keySet().stream()
              .map(String::valueOf)
              .sorted()
              .forEach(key -> describe(object.get(key), into.append(key.length()).append(key)));
      case List<?> list -> list.forEach(item -> describe(item, into));
      case String text -> into.append(text.length()).append(':').append(text);
      case null, default -> {}
    }
    into.append(')');
  }

  private TransitionModel<String, Object> motion(Field field) {
    StateSpace<String> listed = actions;
    if (listed == null) {
      List<Field> rows = field.each(states);
      return NamedModel.untyped(
          MarkovChain.fromSuccessors(
              states, (from, to) -> rows.get(states.indexOf(from)).forEachShare(states, to)));
    }
    List<List<Field>> rows =
        field.each(listed).stream().map(matrix -> matrix.each(states)).toList();
    return NamedModel.untyped(
        TransitionModel.fromSuccessors(
            states,
            listed.asList(),
            (from, action, to) ->
                rows.get(listed.indexOf(action))
                    .get(states.indexOf(from))
                    .forEachShare(states, to)));
  }

  private ProductSensor<String, List<@Nullable Object>> product(List<Field> sensors, int action) {
    channels.clear();
    List<LearnableSensor<String, ?, ?>> parts = new ArrayList<>();
    Set<String> used = new HashSet<>(actions == null ? Set.of() : Set.of("action"));
    for (Field sensor : sensors) {
      List<String> columns = sensor.get("columns").names().asList();
      if (!columns.stream().allMatch(used::add)) {
        throw sensor.get("columns").error("another sensor, or the action, has the same column");
      }
      parts.add(sensor.placed(() -> sensor(sensor, columns, action)));
    }
    return Channel.product(parts);
  }

  private LearnableSensor<String, ?, ?> sensor(Field field, List<String> columns, int action) {
    String type = field.get("type").string().strip().toLowerCase(Locale.ROOT);
    if (type.equals("mixture")) {
      return mixture(field, columns);
    }
    if (type.equals("gaussian")) {
      channels.add(new Channel(columns, Channel.Kind.VECTOR, List.of()));
      return gaussian(field, columns.size());
    }
    if (!type.equals("categorical") && !type.equals("poisson")) {
      throw field.get("type").expected("categorical, poisson, gaussian or mixture");
    }
    if (columns.size() != 1) {
      throw field.get("columns").expected("one column");
    }
    if (type.equals("poisson")) {
      channels.add(new Channel(columns, Channel.Kind.COUNT, List.of()));
      return poisson(field);
    }
    boolean byAction = actions != null && field.has("byAction");
    field.allow("type", "columns", "symbols", byAction ? "byAction" : "probabilities");
    StateSpace<String> symbols = field.get("symbols").names();
    channels.add(new Channel(columns, Channel.Kind.SYMBOL, symbols.asList()));
    Field rows =
        actions != null && byAction
            ? field.get("byAction").each(actions).get(action)
            : field.get("probabilities");
    return rows.placed(() ->
        CategoricalSensor.of(states, symbols.asList(), byState(rows, row -> row.shares(symbols))));
  }

  private LearnableSensor<String, ?, ?> mixture(Field field, List<String> columns) {
    field.allow("type", "columns", "weights", "components");
    List<Field> components = field.get("components").items();
    double[][] weights = byState(field.get("weights"), Field::numbers);
    boolean counts =
        columns.size() == 1 && components.stream().allMatch(component -> component.has("rates"));
    channels.add(
        new Channel(columns, counts ? Channel.Kind.COUNT : Channel.Kind.VECTOR, List.of()));
    if (counts) {
      return MixtureSensor.of(components.stream().map(this::poisson).toList(), weights);
    }
    return MixtureSensor.of(
        components.stream().map(component -> gaussian(component, columns.size())).toList(),
        weights);
  }

  private PoissonSensor<String> poisson(Field field) {
    field.allow("type", "columns", "rates");
    return PoissonSensor.of(
        states, field.get("rates").each(states).stream().mapToDouble(Field::number).toArray());
  }

  private GaussianSensor<String, double[]> gaussian(Field field, int coordinates) {
    field.allow("type", "columns", "means", field.has("covariances") ? "covariances" : "variances");
    Function<Field, double[]> vector =
        entry -> {
          double[] numbers =
              entry.node() instanceof List ? entry.numbers() : new double[] {entry.number()};
          if (numbers.length != coordinates) {
            throw entry.expected(coordinates + " numbers, one for each column");
          }
          return numbers;
        };
    double[][] means = byState(field.get("means"), vector);
    if (!field.has("covariances")) {
      return GaussianSensor.diagonal(states, means, byState(field.get("variances"), vector));
    }
    return GaussianSensor.full(
        states,
        means,
        field.get("covariances").each(states).stream()
            .map(matrix -> matrix.items().stream().map(vector).toArray(double[][]::new))
            .toArray(double[][][]::new));
  }

  private double[][] byState(Field field, Function<Field, double[]> row) {
    return field.each(states).stream().map(row).toArray(double[][]::new);
  }
}

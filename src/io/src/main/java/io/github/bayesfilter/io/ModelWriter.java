package io.github.bayesfilter.io;

import io.github.bayesfilter.HiddenModel;
import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.MeasurementTable;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.engine.Workspace;
import io.github.bayesfilter.learning.CategoricalSensor;
import io.github.bayesfilter.learning.GaussianSensor;
import io.github.bayesfilter.learning.MixtureSensor;
import io.github.bayesfilter.learning.PoissonSensor;
import io.github.bayesfilter.learning.ProductSensor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Builds the JSON of a model. */
final class ModelWriter<S, A> {
  /** Up to this many states, and in rows that are half full, every entry is written. */
  private static final int LISTED = 16;

  private final HiddenModel<S, A, ?> model;
  private final StateSpace<S> states;
  private final Deque<String> columns;

  ModelWriter(HiddenModel<S, A, ?> model, List<String> columns) {
    this.model = model;
    states = model.states();
    this.columns = new ArrayDeque<>(columns);
  }

  ObjectNode document() {
    List<A> actions = model.motion().actions();
    if (actions.isEmpty()) {
      throw new IllegalArgumentException(
          "Only a motion that lists its actions can be written; tabulate it");
    }
    ObjectNode root =
        Field.JSON
            .createObjectNode()
            .put("format", ModelFormat.FORMAT)
            .put("version", ModelFormat.VERSION);
    root.set("states", names(states.asList()));
    root.set(
        "prior",
        tree(
            states.asList().stream()
                .mapToDouble(
                    s -> plain(model.prior().probability(s), model.prior().logProbability(s)))
                .toArray()));
    if (model.motion().hasActions()) {
      root.set("actions", names(actions));
    }
    root.set(
        "transitions",
        model.motion().hasActions() ? keyed(actions, this::matrix) : matrix(actions.get(0)));
    root.set("sensors", sensors(actions));
    if (!columns.isEmpty()) {
      throw new IllegalArgumentException("No sensor reads the columns " + columns);
    }
    return root;
  }

  private static double plain(double probability, double log) {
    if (probability == 0 && log > Double.NEGATIVE_INFINITY) {
      throw new IllegalArgumentException(
          "A probability of exp(" + log + ") is too small for a model file");
    }
    return probability;
  }

  private JsonNode matrix(A action) {
    Transition transition = model.motion().bind(states).of(action);
    Workspace room = new Workspace(states.size());
    return keyed(
        states.asList(),
        from -> {
          int count =
              transition.successors(states.indexOf(from), room.states(), room.probabilities());
          if (states.size() <= Math.max(LISTED, 2 * count)) {
            double[] row = new double[states.size()];
            IntStream.range(0, count).forEach(k -> row[room.states()[k]] = room.probabilities()[k]);
            return tree(row);
          }
          ObjectNode row = Field.JSON.createObjectNode();
          IntStream.range(0, count)
              .forEach(
                  k ->
                      row.put(
                          String.valueOf(states.get(room.states()[k])), room.probabilities()[k]));
          return row;
        });
  }

  /** Writes the sensors of each action, and keeps apart only what differs between them. */
  private ArrayNode sensors(List<A> actions) {
    List<String> all = List.copyOf(columns);
    IdentityHashMap<MeasurementModel<S, ?>, List<ObjectNode>> written = new IdentityHashMap<>();
    for (A action : actions) {
      written.computeIfAbsent(
          model.sensor(action),
          sensor -> {
            columns.clear();
            columns.addAll(all);
            return parts(sensor).map(this::withColumns).toList();
          });
    }
    Function<A, List<ObjectNode>> of =
        action ->
            Objects.requireNonNull(written.get(model.sensor(action)), "a sensor made beforehand");
    ArrayNode sensors = Field.JSON.createArrayNode();
    for (int k = 0; k < of.apply(actions.get(0)).size(); k++) {
      int part = k;
      ObjectNode sensor = of.apply(actions.get(0)).get(k).deepCopy();
      if (written.values().stream().anyMatch(other -> !other.get(part).equals(sensor))) {
        sensor.remove("probabilities");
        if (written.values().stream()
            .anyMatch(
                other -> !other.get(part).deepCopy().without("probabilities").equals(sensor))) {
          throw new IllegalArgumentException(
              "Only a table over one alphabet can depend on the action");
        }
        sensor.set(
            "byAction", keyed(actions, action -> of.apply(action).get(part).get("probabilities")));
      }
      sensors.add(sensor);
    }
    return sensors;
  }

  private Stream<MeasurementModel<S, ?>> parts(MeasurementModel<S, ?> sensor) {
    return sensor instanceof ProductSensor<S, ?> product
        ? product.sensors().stream().flatMap(this::parts)
        : Stream.of(sensor);
  }

  private ObjectNode withColumns(MeasurementModel<S, ?> sensor) {
    ObjectNode body = sensor(sensor);
    JsonNode means = body.findPath("means");
    ArrayNode names = Field.JSON.createArrayNode();
    for (int count = means.isMissingNode() ? 1 : means.iterator().next().size();
        count > 0;
        count--) {
      if (columns.isEmpty()) {
        throw new IllegalArgumentException(
            "Too few column names; expected one for each sensor and coordinate");
      }
      names.add(columns.remove());
    }
    return typed(body.get("type").asString()).set("columns", names).setAll(body);
  }

  private ObjectNode sensor(MeasurementModel<S, ?> sensor) {
    if (sensor instanceof CategoricalSensor<S, ?> categorical) {
      return table(categorical.table());
    } else if (sensor instanceof MeasurementTable<S, ?> table) {
      return table(table);
    } else if (sensor instanceof PoissonSensor<?> poisson) {
      return poisson(poisson);
    } else if (sensor instanceof GaussianSensor<S, ?> gaussian) {
      return typed("gaussian")
          .set("means", byState(s -> vector(gaussian.mean(s))))
          .set(
              gaussian.isFull() ? "covariances" : "variances",
              byState(
                  s -> gaussian.isFull() ? gaussian.covariance(s) : vector(gaussian.variance(s))));
    } else if (sensor instanceof MixtureSensor<S, ?, ?> mixture) {
      ArrayNode components = Field.JSON.createArrayNode();
      for (MeasurementModel<S, ?> component : mixture.components()) {
        components.add(sensor(component));
      }
      return typed("mixture")
          .set("weights", byState(mixture::weights))
          .set("components", components);
    }
    throw new IllegalArgumentException(
        "Only tables and the built-in learnable sensors can be written; tabulate " + sensor);
  }

  private static <T> ObjectNode poisson(PoissonSensor<T> sensor) {
    return typed("poisson")
        .set("rates", keyed(sensor.states().asList(), state -> tree(sensor.rate(state))));
  }

  private <Z> ObjectNode table(MeasurementTable<S, Z> table) {
    return typed("categorical")
        .set("symbols", names(table.observations()))
        .set(
            "probabilities",
            byState(
                s ->
                    table.observations().stream()
                        .mapToDouble(z -> plain(table.likelihood(s, z), table.logLikelihood(s, z)))
                        .toArray()));
  }

  private static Object vector(Object reading) {
    return reading instanceof Double number ? new double[] {number} : reading;
  }

  private static ObjectNode typed(String type) {
    return Field.JSON.createObjectNode().put("type", type);
  }

  private JsonNode byState(Function<S, Object> value) {
    return keyed(states.asList(), state -> tree(value.apply(state)));
  }

  private static <K> JsonNode keyed(List<K> keys, Function<K, JsonNode> value) {
    ObjectNode object = Field.JSON.createObjectNode();
    keys.forEach(key -> object.set(String.valueOf(key), value.apply(key)));
    return object;
  }

  private static JsonNode names(List<?> values) {
    return tree(values.stream().map(String::valueOf).toList());
  }

  static JsonNode tree(Object value) {
    return Field.JSON.valueToTree(value);
  }
}

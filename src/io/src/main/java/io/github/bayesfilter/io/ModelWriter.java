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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

  Map<String, Object> document() {
    List<A> actions = model.motion().actions();
    if (actions.isEmpty()) {
      throw new IllegalArgumentException(
          "Only a motion that lists its actions can be written; tabulate it");
    }
    Map<String, Object> root =
        Json.object("format", ModelFormat.FORMAT, "version", ModelFormat.VERSION);
    root.put("states", names(states.asList()));
    root.put(
        "prior",
        states.asList().stream()
            .map(s -> plain(model.prior().probability(s), model.prior().logProbability(s)))
            .toList());
    if (model.motion().hasActions()) {
      root.put("actions", names(actions));
    }
    root.put(
        "transitions",
        model.motion().hasActions() ? keyed(actions, this::matrix) : matrix(actions.getFirst()));
    root.put("sensors", sensors(actions));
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

  private Map<String, Object> matrix(A action) {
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
            return Json.list(row);
          }
          Map<String, Object> row = new LinkedHashMap<>();
          IntStream.range(0, count)
              .forEach(k ->
                  row.put(String.valueOf(states.get(room.states()[k])), room.probabilities()[k]));
          return row;
        });
  }

  /** Writes the sensors of each action, and keeps apart only what differs between them. */
  private List<Map<String, Object>> sensors(List<A> actions) {
    List<String> all = List.copyOf(columns);
    IdentityHashMap<MeasurementModel<S, ?>, List<Map<String, Object>>> written =
        new IdentityHashMap<>();
    for (A action : actions) {
      written.computeIfAbsent(
          model.sensor(action),
          sensor -> {
            columns.clear();
            columns.addAll(all);
            return parts(sensor).map(this::withColumns).toList();
          });
    }
    Function<A, List<Map<String, Object>>> of =
        action ->
            Objects.requireNonNull(written.get(model.sensor(action)), "a sensor made beforehand");
    List<Map<String, Object>> sensors = new ArrayList<>();
    for (int k = 0; k < of.apply(actions.getFirst()).size(); k++) {
      int part = k;
      Map<String, Object> first = of.apply(actions.getFirst()).get(k);
      if (written.values().stream().allMatch(other -> other.get(part).equals(first))) {
        sensors.add(first);
        continue;
      }
      Map<String, Object> shared = withoutTable(first);
      if (written.values().stream()
          .anyMatch(other -> !withoutTable(other.get(part)).equals(shared))) {
        throw new IllegalArgumentException(
            "Only a table over one alphabet can depend on the action");
      }
      shared.put(
          "byAction",
          keyed(
              actions,
              action -> Objects.requireNonNull(of.apply(action).get(part).get("probabilities"))));
      sensors.add(shared);
    }
    return sensors;
  }

  private static Map<String, Object> withoutTable(Map<String, Object> sensor) {
    Map<String, Object> rest = new LinkedHashMap<>(sensor);
    rest.remove("probabilities");
    return rest;
  }

  private Stream<MeasurementModel<S, ?>> parts(MeasurementModel<S, ?> sensor) {
    return sensor instanceof ProductSensor<S, ?> product
        ? product.sensors().stream().flatMap(this::parts)
        : Stream.of(sensor);
  }

  private Map<String, Object> withColumns(MeasurementModel<S, ?> sensor) {
    Map<String, Object> body = sensor(sensor);
    List<String> names = new ArrayList<>();
    for (int count = coordinates(sensor); count > 0; count--) {
      if (columns.isEmpty()) {
        throw new IllegalArgumentException(
            "Too few column names; expected one for each sensor and coordinate");
      }
      names.add(columns.remove());
    }
    Map<String, Object> named =
        Json.object("type", Objects.requireNonNull(body.get("type")), "columns", names);
    named.putAll(body);
    return named;
  }

  private int coordinates(MeasurementModel<S, ?> sensor) {
    if (sensor instanceof MixtureSensor<S, ?, ?> mixture) {
      return coordinates(mixture.components().getFirst());
    }
    return sensor instanceof GaussianSensor<S, ?> gaussian
        ? vector(gaussian.mean(states.get(0))).size()
        : 1;
  }

  private Map<String, Object> sensor(MeasurementModel<S, ?> sensor) {
    return switch (sensor) {
      case CategoricalSensor<S, ?> categorical -> table(categorical.table());
      case MeasurementTable<S, ?> table -> table(table);
      case PoissonSensor<?> poisson -> poisson(poisson);
      case GaussianSensor<S, ?> gaussian -> gaussian(gaussian);
      case MixtureSensor<S, ?, ?> mixture -> mixture(mixture);
      default ->
          throw new IllegalArgumentException(
              "Only tables and the built-in learnable sensors can be written; tabulate " + sensor);
    };
  }

  private Map<String, Object> mixture(MixtureSensor<S, ?, ?> sensor) {
    Map<String, Object> body =
        Json.object("type", "mixture", "weights", byState(s -> Json.list(sensor.weights(s))));
    body.put("components", sensor.components().stream().map(this::sensor).toList());
    return body;
  }

  private Map<String, Object> gaussian(GaussianSensor<S, ?> sensor) {
    Map<String, Object> body =
        Json.object("type", "gaussian", "means", byState(s -> vector(sensor.mean(s))));
    if (sensor.isFull()) {
      body.put(
          "covariances",
          byState(s -> Arrays.stream(sensor.covariance(s)).map(Json::list).toList()));
    } else {
      body.put("variances", byState(s -> vector(sensor.variance(s))));
    }
    return body;
  }

  private static <T> Map<String, Object> poisson(PoissonSensor<T> sensor) {
    return Json.object("type", "poisson", "rates", keyed(sensor.states().asList(), sensor::rate));
  }

  private <Z> Map<String, Object> table(MeasurementTable<S, Z> table) {
    Map<String, Object> body =
        Json.object("type", "categorical", "symbols", names(table.observations()));
    body.put(
        "probabilities",
        byState(s ->
            table.observations().stream()
                .map(z -> plain(table.likelihood(s, z), table.logLikelihood(s, z)))
                .toList()));
    return body;
  }

  private static List<Double> vector(Object reading) {
    return reading instanceof Double number ? List.of(number) : Json.list((double[]) reading);
  }

  private Map<String, Object> byState(Function<S, Object> value) {
    return keyed(states.asList(), value);
  }

  private static <K> Map<String, Object> keyed(List<K> keys, Function<K, Object> value) {
    Map<String, Object> object = new LinkedHashMap<>();
    keys.forEach(key -> object.put(String.valueOf(key), value.apply(key)));
    return object;
  }

  private static List<String> names(List<?> values) {
    return values.stream().map(String::valueOf).toList();
  }
}

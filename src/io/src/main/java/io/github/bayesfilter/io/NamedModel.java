package io.github.bayesfilter.io;

import io.github.bayesfilter.HiddenModel;
import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.TransitionModel;
import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.internal.Digest;
import io.github.bayesfilter.learning.ProductSensor;
import io.github.bayesfilter.planning.Pomdp;
import io.github.bayesfilter.planning.format.PomdpFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A model as files have it. States are names. Actions are names too, or {@link
 * io.github.bayesfilter.NoAction#NONE} in a model that has none. An observation is a list with a
 * reading, or null, for each channel.
 *
 * @param model the model
 * @param channels where each sensor's readings stand in a log
 * @param sensor the product of those sensors, unless one depends on the action
 * @param id a digest of the model's content, for {@link CheckpointFormat}
 */
public record NamedModel(
    HiddenModel<String, Object, List<@Nullable Object>> model,
    List<Channel> channels,
    Optional<ProductSensor<String, List<@Nullable Object>>> sensor,
    String id) {

  /**
   * Reads a {@code .pomdp} or {@code .pomdp.gz} file, or else a {@linkplain ModelFormat JSON
   * model}.
   *
   * @throws IOException naming the place and the cause, if the file is malformed
   */
  public static NamedModel read(Path file) throws IOException {
    if (!isPomdp(file)) {
      return ModelFormat.read(file);
    }
    Pomdp<String, String, String> pomdp = PomdpFormat.read(file);
    Map<Object, MeasurementModel<String, List<@Nullable Object>>> sensors = new HashMap<>();
    pomdp
        .actions()
        .forEach(action -> sensors.put(action, new OnlyReading(pomdp.model().sensor(action))));
    return new NamedModel(
        HiddenModel.withActionSensor(
            pomdp.model().prior(),
            untyped(pomdp.model().motion()),
            action -> Objects.requireNonNull(sensors.get(action))),
        List.of(new Channel(List.of("observation"), Channel.Kind.SYMBOL, pomdp.observations())),
        Optional.empty(),
        Digest.of(Stream.of(Files.readAllBytes(file))));
  }

  /** Returns whether a file's name is that of a POMDP. */
  public static boolean isPomdp(Path file) {
    return file.toString().matches("(?is).*\\.pomdp(\\.gz)?");
  }

  /** Returns the names of the actions; none, if the model has none. */
  public List<String> actions() {
    return model.motion().hasActions()
        ? model.motion().actions().stream().map(String::valueOf).toList()
        : List.of();
  }

  /**
   * Tables look an action up by its value, so they refuse one of another type like any unknown one.
   */
  @SuppressWarnings("unchecked")
  static TransitionModel<String, Object> untyped(TransitionModel<String, ?> table) {
    return (TransitionModel<String, Object>) table;
  }

  /** A sensor of a list with one symbol. */
  private record OnlyReading(MeasurementModel<String, String> sensor)
      implements MeasurementModel<String, List<@Nullable Object>> {
    @Override
    public double likelihood(String state, List<@Nullable Object> readings) {
      return readings.getFirst() instanceof String symbol ? sensor.likelihood(state, symbol) : 1;
    }

    @Override
    public Weights likelihoods(
        StateSpace<String> states, List<@Nullable Object> readings, Weights scratch) {
      return readings.getFirst() instanceof String symbol
          ? sensor.likelihoods(states, symbol, scratch)
          : MeasurementModel.super.likelihoods(states, readings, scratch);
    }

    @Override
    public List<@Nullable Object> sample(String state, RandomGenerator random) {
      return Collections.singletonList(sensor.sample(state, random));
    }
  }
}

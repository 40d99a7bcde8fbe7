package io.github.bayesfilter.flink;

import io.github.bayesfilter.BayesFilter;
import io.github.bayesfilter.HiddenModel;
import java.io.Serializable;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs one exact filter for each key of a stream. Events are applied in the order of their time
 * stamps, and then of their sequence numbers, once the watermark has passed them. It is immutable.
 *
 * @param <E> the type of events
 * @param <S> the type of states, which stored beliefs know by their {@code toString}
 * @param <A> the type of actions
 * @param <Z> the type of observations
 */
public final class KeyedFilters<E, S, A, Z> implements Serializable {
  private static final long serialVersionUID = 1;

  final SerializableSupplier<HiddenModel<S, A, Z>> model;
  final Action<E, A> action;
  final Part<E, Z> observation;
  final SequenceNumber<E> sequence;

  /** In milliseconds, or 0 for no end. */
  final long timeToLive;

  /** Gives the action from an event, and from the milliseconds since its key's belief. */
  @FunctionalInterface
  interface Action<E, A> extends Serializable {
    @Nullable A of(E event, long elapsed);
  }

  /**
   * Reads one part of an event. An {@link IllegalArgumentException} marks the event as unknown.
   *
   * @param <E> the type of events
   * @param <T> the type of the part
   */
  @FunctionalInterface
  public interface Part<E, T> extends Serializable {
    /** Returns the part; null is a missing observation, or an unknown action. */
    @Nullable T of(E event);
  }

  /**
   * Orders the events of one key and time.
   *
   * @param <E> the type of events
   */
  @FunctionalInterface
  public interface SequenceNumber<E> extends Serializable {
    /** Returns an event's number. Those with equal numbers keep the order in which they came. */
    long of(E event);
  }

  /**
   * Makes a result from a filter that has just applied an event.
   *
   * @param <K> the type of keys
   * @param <E> the type of events
   * @param <S> the type of states
   * @param <R> the type of results
   */
  @FunctionalInterface
  public interface Result<K, E, S, R> extends Serializable {
    /** Returns the result. The filter serves other keys too, so do not step it or keep it. */
    R of(K key, long time, E event, BayesFilter<S, ?, ?> filter);
  }

  private KeyedFilters(
      SerializableSupplier<HiddenModel<S, A, Z>> model,
      Action<E, A> action,
      Part<E, Z> observation,
      SequenceNumber<E> sequence,
      long timeToLive) {
    this.model = Objects.requireNonNull(model, "model");
    this.action = Objects.requireNonNull(action, "action");
    this.observation = Objects.requireNonNull(observation, "observation");
    this.sequence = Objects.requireNonNull(sequence, "sequence");
    this.timeToLive = timeToLive;
  }

  /**
   * Describes the filters. For a model without actions, the action is {@link
   * io.github.bayesfilter.NoAction#NONE}.
   *
   * @param model is called once in each task
   */
  public static <E, S, A, Z> KeyedFilters<E, S, A, Z> of(
      SerializableSupplier<HiddenModel<S, A, Z>> model,
      Part<E, A> action,
      Part<E, Z> observation,
      SequenceNumber<E> sequence) {
    Objects.requireNonNull(action, "action");
    return new KeyedFilters<>(
        model, (event, elapsed) -> action.of(event), observation, sequence, 0);
  }

  /**
   * Describes filters whose action is the time since the key's last applied event, as a model of
   * rates needs; at a key's first event that is 0. A rejected event thus loses no time.
   *
   * @param unit the unit of time of the rates
   * @throws IllegalArgumentException if that is below a millisecond
   */
  public static <E, S, Z> KeyedFilters<E, S, Double, Z> overTime(
      SerializableSupplier<HiddenModel<S, Double, Z>> model,
      Duration unit,
      Part<E, Z> observation,
      SequenceNumber<E> sequence) {
    double millis = (double) millis(unit, "The unit");
    return new KeyedFilters<>(
        model, (event, elapsed) -> (double) elapsed / millis, observation, sequence, 0);
  }

  /**
   * Forgets a key's belief once no event is applied for longer than this, in event time. The next
   * one starts from the prior.
   *
   * @throws IllegalArgumentException if it is below a millisecond
   */
  public KeyedFilters<E, S, A, Z> withTimeToLive(Duration idle) {
    return new KeyedFilters<>(
        model, action, observation, sequence, millis(idle, "The time to live"));
  }

  private static long millis(Duration span, String what) {
    long millis = TimeUnit.MILLISECONDS.convert(span);
    if (millis < 1) {
      throw new IllegalArgumentException(what + " is " + span + "; expected 1 ms or more");
    }
    return Math.min(millis, Long.MAX_VALUE / 4);
  }

  /**
   * Adds the operator, with the uid {@code bayes-filter}, to a stream with time stamps and
   * watermarks.
   *
   * @throws IllegalArgumentException if Flink would need Kryo for the events or the keys
   */
  public <K> FilterStreams<E, KeyedBelief<K>> applyTo(KeyedStream<E, K> events) {
    return applyTo(
        events,
        KeyedBelief.type(events.getKeyType()),
        (key, time, event, filter) -> {
          double[] probabilities = new double[filter.states().size()];
          filter.indexed().copyProbabilities(probabilities);
          return new KeyedBelief<>(
              key, time, filter.steps(), probabilities, filter.logLikelihood());
        });
  }

  /** The same with results of the caller's own, such as only the most likely state. */
  public <K, R> FilterStreams<E, R> applyTo(
      KeyedStream<E, K> events, TypeInformation<R> type, Result<K, E, S, R> result) {
    requireNoKryo(events.getType(), "events");
    requireNoKryo(events.getKeyType(), "keys");
    KeyedFilter<K, E, S, A, Z, R> function = new KeyedFilter<>(this, events.getType(), result);
    SingleOutputStreamOperator<R> results =
        events.process(function, type).name("bayes-filter").uid("bayes-filter");
    return new FilterStreams<>(
        results,
        results.getSideOutput(function.late),
        results.getSideOutput(function.unknown),
        results.getSideOutput(function.impossible));
  }

  private static void requireNoKryo(TypeInformation<?> type, String what) {
    SerializerConfigImpl strict = new SerializerConfigImpl();
    strict.setGenericTypes(false);
    try {
      type.createSerializer(strict);
    } catch (UnsupportedOperationException e) {
      throw new IllegalArgumentException(
          "The "
              + what
              + " would be stored with Kryo; use a public record or POJO of types that Flink knows: "
              + type,
          e);
    }
  }
}

package io.github.bayesfilter.flink;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.jspecify.annotations.Nullable;

/**
 * A key's belief after one event.
 *
 * @param <K> the type of keys
 * @param key the key
 * @param time the event's time stamp
 * @param steps how many events this key's filter has applied
 * @param probabilities one for each state, in the order of the model's states
 * @param logLikelihood ln p(all of this key's observations)
 */
public record KeyedBelief<K>(
    K key, long time, long steps, double[] probabilities, double logLikelihood) {
  /** Returns its type for Flink, which needs no Kryo. */
  @SuppressWarnings("unchecked")
  public static <K> TypeInformation<KeyedBelief<K>> type(TypeInformation<K> keys) {
    return Types.POJO(
        (Class<KeyedBelief<K>>) (Class<?>) KeyedBelief.class,
        Map.of(
            "key",
            keys,
            "time",
            Types.LONG,
            "steps",
            Types.LONG,
            "probabilities",
            Types.PRIMITIVE_ARRAY(Types.DOUBLE),
            "logLikelihood",
            Types.DOUBLE));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof KeyedBelief<?> that
        && key.equals(that.key)
        && time == that.time
        && steps == that.steps
        && Arrays.equals(probabilities, that.probabilities)
        && Double.compare(logLikelihood, that.logLikelihood) == 0;
  }

  @Override
  public int hashCode() {
    return Objects.hash(key, time, steps);
  }

  @Override
  public String toString() {
    return key
        + " at "
        + time
        + ", step "
        + steps
        + ": "
        + Arrays.toString(probabilities)
        + ", log-likelihood "
        + logLikelihood;
  }
}

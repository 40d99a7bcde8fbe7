package io.github.bayesfilter.flink;

import java.util.Map;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;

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
}

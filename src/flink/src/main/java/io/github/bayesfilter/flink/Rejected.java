package io.github.bayesfilter.flink;

import java.util.Map;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.util.OutputTag;

/**
 * An event that was not applied.
 *
 * @param <E> the type of events
 * @param event the event
 * @param reason why, in words
 */
public record Rejected<E>(E event, String reason) {
  @SuppressWarnings("unchecked")
  static <E> OutputTag<Rejected<E>> tag(String name, TypeInformation<E> events) {
    return new OutputTag<>(
        name,
        Types.POJO(
            (Class<Rejected<E>>) (Class<?>) Rejected.class,
            Map.of("event", events, "reason", Types.STRING)));
  }
}

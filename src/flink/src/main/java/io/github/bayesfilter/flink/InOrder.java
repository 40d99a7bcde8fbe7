package io.github.bayesfilter.flink;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/**
 * Holds a key's events until the watermark passes them, and then hands them on in order.
 *
 * @param <K> the type of keys
 * @param <E> the type of events
 * @param <R> the type of results
 */
public abstract class InOrder<K, E, R> extends KeyedProcessFunction<K, E, R> {
  private static final long serialVersionUID = 1;

  final OutputTag<Rejected<E>> late;
  private final TypeInformation<E> type;
  private final KeyedFilters.SequenceNumber<E> sequence;

  @SuppressWarnings("NullAway.Init")
  private transient MapState<Long, List<E>> waiting;

  private transient @Nullable TypeSerializer<E> copier;

  /** Creates the function for a type of events. */
  protected InOrder(TypeInformation<E> type, KeyedFilters.SequenceNumber<E> sequence) {
    this.type = type;
    this.sequence = sequence;
    late = Rejected.tag("late", type);
  }

  /** Takes the events of the current key and time, in the order of their sequence numbers. */
  protected abstract void apply(List<E> events, OnTimerContext context, Collector<R> out)
      throws IOException;

  @Override
  public void open(OpenContext context) {
    waiting =
        getRuntimeContext()
            .getMapState(new MapStateDescriptor<>("waiting", Types.LONG, Types.LIST(type)));
  }

  @Override
  public final void processElement(E event, Context context, Collector<R> out) throws Exception {
    Long time = context.timestamp();
    if (time == null || time == Long.MIN_VALUE) {
      throw new IllegalStateException(
          "The stream has no time stamps; give it a WatermarkStrategy with a time stamp assigner");
    }
    long watermark = context.timerService().currentWatermark();
    if (time <= watermark) {
      context.output(
          late,
          new Rejected<>(event, "its time " + time + " is not after the watermark " + watermark));
      return;
    }
    List<E> events = waiting.get(time);
    if (events == null) {
      events = new ArrayList<>(1);
      context.timerService().registerEventTimeTimer(time);
    }
    // With object reuse on, Flink may overwrite the event once this call returns.
    events.add(getRuntimeContext().isObjectReuseEnabled() ? copier().copy(event) : event);
    waiting.put(time, events);
  }

  private TypeSerializer<E> copier() {
    copier = copier == null ? getRuntimeContext().createSerializer(type) : copier;
    return copier;
  }

  @Override
  public final void onTimer(long time, OnTimerContext context, Collector<R> out) throws Exception {
    List<E> events = waiting.get(time);
    waiting.remove(time);
    if (events.size() > 1) {
      events.sort(Comparator.comparingLong(sequence::of));
    }
    apply(events, context, out);
  }
}

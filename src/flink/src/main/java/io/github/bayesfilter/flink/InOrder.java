package io.github.bayesfilter.flink;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/**
 * Holds a key's events until the watermark passes them, and then hands them on in order.
 *
 * @param <K> the type of keys
 * @param <E> the type of events
 * @param <R> the type of results
 */
@SuppressWarnings("NullAway.Init") // Flink sets the transient fields before any event.
public abstract class InOrder<K, E, R> extends KeyedProcessFunction<K, E, R>
    implements CheckpointedFunction {
  private static final long serialVersionUID = 1;

  final OutputTag<Rejected<E>> late;
  final OutputTag<Rejected<E>> unknown;
  private final TypeInformation<E> type;
  private final KeyedFilters.SequenceNumber<E> sequence;
  private transient MapState<Long, List<E>> waiting;
  private transient TypeSerializer<E> copier;

  /** Flink does not restore its watermark, so the last one seen is kept here. */
  private transient ListState<Long> watermarks;

  private long watermark = Long.MIN_VALUE;
  private transient Map<String, Counter> counters;

  /** Creates the function for a type of events. */
  protected InOrder(TypeInformation<E> type, KeyedFilters.SequenceNumber<E> sequence) {
    this.type = type;
    this.sequence = sequence;
    late = Rejected.tag("late", type);
    unknown = Rejected.tag("unknown", type);
  }

  /**
   * Takes the events of the current key and time in order; there are none at a subclass's timer.
   */
  protected abstract void apply(List<E> events, OnTimerContext context, Collector<R> out)
      throws IOException;

  @Override
  public final void initializeState(FunctionInitializationContext context) throws Exception {
    watermarks =
        context
            .getOperatorStateStore()
            .getUnionListState(new ListStateDescriptor<>("watermarks", Types.LONG));
    watermark =
        StreamSupport.stream(watermarks.get().spliterator(), false)
            .min(Long::compare)
            .orElse(Long.MIN_VALUE);
  }

  @Override
  public final void snapshotState(FunctionSnapshotContext context) throws Exception {
    // The watermark at the end of a bounded input says nothing about a later one.
    watermarks.update(
        watermark == Long.MIN_VALUE || watermark == Long.MAX_VALUE
            ? List.of()
            : List.of(watermark));
  }

  @Override
  public void open(OpenContext context) {
    waiting =
        getRuntimeContext()
            .getMapState(new MapStateDescriptor<>("waiting", Types.LONG, Types.LIST(type)));
    copier = getRuntimeContext().createSerializer(type);
    counters =
        Stream.of("late", "unknown", "impossible")
            .collect(
                Collectors.toMap(
                    kind -> kind,
                    kind -> getRuntimeContext().getMetricGroup().counter(kind + "Events")));
  }

  final void reject(Context context, OutputTag<Rejected<E>> kind, E event, String reason) {
    Objects.requireNonNull(counters.get(kind.getId())).inc();
    context.output(kind, new Rejected<>(event, reason));
  }

  @Override
  public final void processElement(E event, Context context, Collector<R> out) throws Exception {
    Long time = context.timestamp();
    if (time == null || time == Long.MIN_VALUE) {
      throw new IllegalStateException(
          "The stream has no time stamps; give it a WatermarkStrategy with a time stamp assigner");
    }
    watermark = Math.max(watermark, context.timerService().currentWatermark());
    if (time <= watermark) {
      reject(context, late, event, "its time " + time + " is not after the watermark " + watermark);
      return;
    }
    try {
      // Once in state, an event that cannot be sorted would fail every restart.
      sequence.of(event);
    } catch (RuntimeException e) {
      reject(context, unknown, event, "it has no sequence number: " + e);
      return;
    }
    List<E> events = waiting.get(time);
    if (events == null) {
      events = new ArrayList<>(1);
      context.timerService().registerEventTimeTimer(time);
    }
    // With object reuse on, Flink may overwrite the event once this call returns.
    events.add(getRuntimeContext().isObjectReuseEnabled() ? copier.copy(event) : event);
    waiting.put(time, events);
  }

  @Override
  public final void onTimer(long time, OnTimerContext context, Collector<R> out) throws Exception {
    watermark = Math.max(watermark, context.timerService().currentWatermark());
    List<E> events = Objects.requireNonNullElse(waiting.get(time), List.of());
    waiting.remove(time);
    if (events.size() > 1) {
      events.sort(Comparator.comparingLong(sequence::of));
    }
    apply(events, context, out);
  }
}

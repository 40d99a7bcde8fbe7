package io.github.bayesfilter.flink;

import io.github.bayesfilter.BayesFilter;
import java.io.IOException;
import java.util.List;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.StateTtlConfig;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/** Steps one filter of the task through each key's stored numbers in turn. */
@SuppressWarnings("NullAway.Init") // Flink sets the transient fields through open.
final class KeyedFilter<K, E, S, A, Z, R> extends InOrder<K, E, R> {
  private static final long serialVersionUID = 1;

  final OutputTag<Rejected<E>> unknown;
  final OutputTag<Rejected<E>> impossible;
  private final KeyedFilters<E, S, A, Z> settings;
  private final KeyedFilters.Reading<K, E, BayesFilter<S, A, Z>, R> reading;
  private transient BayesFilter<S, A, Z> filter;
  private transient StateOrder order;
  private transient ValueState<Stored> belief;

  KeyedFilter(
      KeyedFilters<E, S, A, Z> settings,
      TypeInformation<E> type,
      KeyedFilters.Reading<K, E, BayesFilter<S, A, Z>, R> reading) {
    super(type, settings.sequence);
    this.settings = settings;
    this.reading = reading;
    unknown = Rejected.tag("unknown", type);
    impossible = Rejected.tag("impossible", type);
  }

  @Override
  public void open(OpenContext context) {
    super.open(context);
    filter = settings.model.get().filter();
    order = new StateOrder(filter.states());
    ValueStateDescriptor<Stored> descriptor =
        new ValueStateDescriptor<>("belief", new StoredSerializer(order.identity));
    if (settings.timeToLive != null) {
      descriptor.enableTimeToLive(
          StateTtlConfig.newBuilder(settings.timeToLive).cleanupFullSnapshot().build());
    }
    belief = getRuntimeContext().getState(descriptor);
  }

  @Override
  protected void apply(List<E> events, OnTimerContext context, Collector<R> out)
      throws IOException {
    long time = context.timestamp();
    Stored stored = belief.value();
    // Flink does not restore the watermark, so after a restart it lets old events through.
    if (stored != null && time <= stored.time()) {
      events.forEach(
          event ->
              context.output(
                  late,
                  new Rejected<>(
                      event,
                      "its time " + time + " is not after its key's belief, at " + stored.time())));
      return;
    }
    if (stored == null) {
      filter.reset();
    } else {
      filter.indexed().restore(order.forModel(stored.filter()));
    }
    long steps = filter.steps();
    for (E event : events) {
      if (update(event, context)) {
        out.collect(reading.of(context.getCurrentKey(), time, event, filter));
      }
    }
    if (filter.steps() > steps) {
      belief.update(new Stored(time, order.forStorage(filter.indexed().save(false))));
    }
  }

  private boolean update(E event, OnTimerContext context) {
    Z observation;
    try {
      A action = settings.action.of(event);
      if (action == null) {
        throw new IllegalArgumentException("The action is missing");
      }
      observation = settings.observation.of(event);
      if (filter.tryUpdate(action, observation)) {
        return true;
      }
    } catch (IllegalArgumentException e) {
      context.output(unknown, new Rejected<>(event, String.valueOf(e.getMessage())));
      return false;
    }
    context.output(
        impossible,
        new Rejected<>(event, "its observation has probability 0 at step " + (filter.steps() + 1)));
    return false;
  }
}

package io.github.bayesfilter.flink;

import io.github.bayesfilter.BayesFilter;
import java.io.IOException;
import java.util.List;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/** Steps one filter of the task through each key's stored numbers in turn. */
@SuppressWarnings("NullAway.Init") // Flink sets the transient fields through open.
final class KeyedFilter<K, E, S, A, Z, R> extends InOrder<K, E, R> {
  private static final long serialVersionUID = 1;

  final OutputTag<Rejected<E>> impossible;
  private final KeyedFilters<E, S, A, Z> settings;
  private final KeyedFilters.Result<K, E, S, R> result;
  private transient BayesFilter<S, A, Z> filter;
  private transient StateOrder order;
  private transient double[] values;
  private transient ValueState<Stored> belief;

  KeyedFilter(
      KeyedFilters<E, S, A, Z> settings,
      TypeInformation<E> type,
      KeyedFilters.Result<K, E, S, R> result) {
    super(type, settings.sequence);
    this.settings = settings;
    this.result = result;

    impossible = Rejected.tag("impossible", type);
  }

  @Override
  public void open(OpenContext context) {
    super.open(context);
    filter = settings.model.get().filter();
    order = new StateOrder(filter.states());
    values = new double[filter.states().size()];
    belief =
        getRuntimeContext()
            .getState(new ValueStateDescriptor<>("belief", new StoredSerializer(order.identity)));
  }

  @Override
  protected void apply(List<E> events, OnTimerContext context, Collector<R> out)
      throws IOException {
    long time = context.timestamp();
    Stored stored = unexpired(time);
    // The restored watermark may lag the true one, and nothing may be applied out of order.
    if (events.isEmpty() || (stored != null && time <= stored.time)) {
      events.forEach(event ->
          reject(
              context, late, event, "its time " + time + " is not after that of its key's belief"));
      return;
    }
    if (stored == null) {
      filter.reset();
    } else {
      filter.indexed().restore(stored.filter(order, values));
    }
    long steps = filter.steps();
    for (E event : events) {
      if (update(
          event, stored == null || filter.steps() > steps ? 0 : time - stored.time, context)) {
        out.collect(result.of(context.getCurrentKey(), time, event, filter));
      }
    }
    if (filter.steps() > steps) {
      Stored next = stored == null ? new Stored() : stored;
      next.set(time, filter.indexed().saveInto(values), order);
      belief.update(next);
      long life = settings.timeToLive;
      if (life > 0 && time < Long.MAX_VALUE - 2 * life) {
        // Rounded up to a multiple, so that a key has at most two such timers.
        context.timerService().registerEventTimeTimer((Math.floorDiv(time, life) + 2) * life);
      }
    }
  }

  /** Flink's own expiry runs on the clock, and would drop a busy key while the watermark stalls. */
  private @Nullable Stored unexpired(long time) throws IOException {
    Stored stored = belief.value();
    if (stored != null && settings.timeToLive > 0 && time - stored.time > settings.timeToLive) {
      belief.clear();
      return null;
    }
    return stored;
  }

  private boolean update(E event, long elapsed, OnTimerContext context) {
    Z observation;
    try {
      A action = settings.action.of(event, elapsed);
      if (action == null) {
        throw new IllegalArgumentException("The action is missing");
      }
      observation = settings.observation.of(event);
      if (filter.tryUpdate(action, observation)) {
        return true;
      }
    } catch (IllegalArgumentException e) {
      reject(context, unknown, event, String.valueOf(e.getMessage()));
      return false;
    }
    reject(
        context,
        impossible,
        event,
        "its observation has probability 0 at step " + (filter.steps() + 1));
    return false;
  }
}

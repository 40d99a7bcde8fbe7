package io.github.bayesfilter.benchmarks;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.HiddenModel;
import io.github.bayesfilter.MarkovChain;
import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.NoAction;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.flink.InOrder;
import io.github.bayesfilter.flink.KeyedBelief;
import io.github.bayesfilter.flink.KeyedFilters;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.flink.api.common.accumulators.LongCounter;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.util.Collector;

/**
 * A whole job on the embedded cluster, with ten shuffled events for each of 100,000 keys. The
 * yardstick orders them the same way and emits a result for each, but keeps no belief.
 */
record FlinkProblem(int size) implements Problem {
  private static final int KEYS = 100_000;
  private static final int EVENTS = 10 * KEYS;

  /** Events are a key, a time and a symbol. */
  private static final TypeInformation<Tuple3<Long, Long, Integer>> TYPE =
      Types.TUPLE(Types.LONG, Types.LONG, Types.INT);

  private static final class NoFilter
      extends InOrder<Long, Tuple3<Long, Long, Integer>, KeyedBelief<Long>> {
    private static final long serialVersionUID = 1;

    NoFilter() {
      super(TYPE, event -> 0);
    }

    @Override
    protected void apply(
        List<Tuple3<Long, Long, Integer>> events,
        OnTimerContext context,
        Collector<KeyedBelief<Long>> out) {
      events.forEach(
          event -> out.collect(new KeyedBelief<>(event.f0, event.f1, 0, new double[0], 0)));
    }
  }

  @Override
  public long units() {
    return EVENTS;
  }

  @Override
  public Map<String, Supplier<DoubleSupplier>> ours() {
    int states = size;
    Map<String, Supplier<DoubleSupplier>> ways = new LinkedHashMap<>();
    ways.put(
        "filter",
        () ->
            () ->
                run(events ->
                    KeyedFilters.<Tuple3<Long, Long, Integer>, Integer, NoAction, Integer>of(
                            () -> model(states), e -> NoAction.NONE, e -> e.f2, e -> 0)
                        .applyTo(events)
                        .beliefs()));
    ways.put(
        Work.NO_FILTER,
        () -> () -> run(events -> events.process(new NoFilter(), KeyedBelief.type(Types.LONG))));
    return ways;
  }

  private static HiddenModel<Integer, NoAction, Integer> model(int size) {
    SplittableRandom random = new SplittableRandom(size);
    StateSpace<Integer> states = StateSpace.range(size);
    return HiddenModel.of(
        Belief.uniform(states),
        MarkovChain.of(states, Inputs.rows(random, size, size)),
        MeasurementModel.of(states, StateSpace.range(8).asList(), Inputs.rows(random, size, 8)));
  }

  /** Returns the number of results. */
  private static double run(
      Function<KeyedStream<Tuple3<Long, Long, Integer>, Long>, DataStream<KeyedBelief<Long>>>
          operator) {
    StreamExecutionEnvironment flink =
        StreamExecutionEnvironment.createLocalEnvironment(
            1,
            Configuration.fromMap(
                Map.of("rest.bind-address", "localhost", "jobmanager.bind-host", "localhost")));
    var events =
        flink
            .fromSequence(0, EVENTS - 1)
            .map(i -> Tuple3.of(i * 7919 % KEYS, i + i * 31 % 1000, (int) (i * i % 7)), TYPE)
            .assignTimestampsAndWatermarks(
                WatermarkStrategy.<Tuple3<Long, Long, Integer>>forBoundedOutOfOrderness(
                        Duration.ofSeconds(1))
                    .withTimestampAssigner((e, t) -> e.f1))
            .keyBy(e -> e.f0, Types.LONG);
    operator.apply(events).map(new Count(), Types.LONG).sinkTo(new DiscardingSink<>());
    try {
      return flink.execute().<Long>getAccumulatorResult("results");
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  private static final class Count extends RichMapFunction<KeyedBelief<Long>, Long> {
    private static final long serialVersionUID = 1;
    private final LongCounter results = new LongCounter();

    @Override
    public void open(OpenContext context) {
      getRuntimeContext().addAccumulator("results", results);
    }

    @Override
    public Long map(KeyedBelief<Long> belief) {
      results.add(1);
      return belief.key();
    }
  }

  @Override
  public Map<String, double[]> arrays() {
    return Map.of();
  }
}

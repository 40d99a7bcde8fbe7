package io.github.bayesfilter.flink;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;

/** A real cluster on the loopback interface, and a job whose source can be held half way. */
final class Cluster implements AutoCloseable {
  static final int ROUNDS = 8;

  // The job runs in this JVM, so static fields reach it.
  static final Map<List<Long>, KeyedBelief<Integer>> BELIEFS = new ConcurrentHashMap<>();
  static final Map<Event, String> REJECTED = new ConcurrentHashMap<>();
  static final AtomicInteger MODELS = new AtomicInteger();
  private static final AtomicBoolean HELD = new AtomicBoolean();
  private static final AtomicBoolean WAITING = new AtomicBoolean();

  final MiniCluster flink;
  private final Configuration settings;

  Cluster(String backend, Path folder) throws Exception {
    settings =
        Configuration.fromMap(
            Map.of(
                "rest.bind-address",
                "localhost",
                "rest.bind-port",
                "0",
                "jobmanager.bind-host",
                "localhost",
                "taskmanager.bind-host",
                "localhost",
                "pipeline.generic-types",
                "false",
                "pipeline.auto-watermark-interval",
                "5 ms",
                "state.backend.type",
                backend,
                "execution.checkpointing.dir",
                folder.toUri().toString(),
                "restart-strategy.type",
                "none"));
    flink =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(settings)
                .setNumTaskManagers(1)
                .setNumSlotsPerTaskManager(3)
                .build());
    flink.start();
    BELIEFS.clear();
    REJECTED.clear();
    MODELS.set(0);
    HELD.set(false);
  }

  StreamExecutionEnvironment environment(int parallelism) {
    return new StreamExecutionEnvironment(new Configuration(settings)).setParallelism(parallelism);
  }

  static KeyedFilters<Event, String, String, String> filters(String... states) {
    return KeyedFilters.of(
        () -> {
          MODELS.incrementAndGet();
          return Event.model(states);
        },
        Event::action,
        Event::seen,
        Event::sequence);
  }

  /** Returns the events from an index on. While held, they trickle once five rounds are through. */
  static DataStream<Event> events(StreamExecutionEnvironment job, int keys, long first) {
    return job.fromSequence(first, (long) keys * ROUNDS - 1)
        .uid("from " + first)
        .setParallelism(1)
        .map(index -> {
          if (index >= 5L * keys && HELD.get()) {
            WAITING.set(true);
            Thread.sleep(50);
          }
          return Event.at(index, keys);
        })
        .setParallelism(1);
  }

  JobID submit(
      DataStream<Event> events,
      KeyedFilters<Event, String, String, String> filters,
      String savepoint)
      throws Exception {
    return collect(
        filters.applyTo(
            events
                .assignTimestampsAndWatermarks(
                    WatermarkStrategy.<Event>forBoundedOutOfOrderness(Duration.ofMillis(1))
                        .withTimestampAssigner((event, arrival) -> event.time()))
                .keyBy(Event::key, Types.INT)),
        savepoint);
  }

  JobID collect(FilterStreams<Event, KeyedBelief<Integer>> streams, String savepoint)
      throws Exception {
    streams
        .beliefs()
        .filter(belief -> BELIEFS.put(List.of((long) belief.key(), belief.steps()), belief) == null)
        .sinkTo(new DiscardingSink<>());
    Map.of("late", streams.late(), "unknown", streams.unknown(), "impossible", streams.impossible())
        .forEach((kind, stream) ->
            stream
                .filter(rejected -> REJECTED.put(rejected.event(), kind) == null)
                .sinkTo(new DiscardingSink<>()));
    JobGraph graph = streams.beliefs().getExecutionEnvironment().getStreamGraph().getJobGraph();
    if (savepoint != null) {
      graph.setSavepointRestoreSettings(SavepointRestoreSettings.forPath(savepoint, true));
    }
    return flink.submitJob(graph).get().getJobID();
  }

  static void hold() {
    WAITING.set(false);
    HELD.set(true);
  }

  /**
   * Waits until the source is held, and some events are applied while others await the watermark.
   */
  static void awaitHalfWay() throws InterruptedException {
    while (!WAITING.get() || BELIEFS.isEmpty()) {
      Thread.sleep(10);
    }
  }

  static void release() {
    HELD.set(false);
  }

  void finish(JobID job) throws Exception {
    flink.requestJobResult(job).get().toJobExecutionResult(getClass().getClassLoader());
  }

  @Override
  public void close() {
    flink.closeAsync().join();
  }
}

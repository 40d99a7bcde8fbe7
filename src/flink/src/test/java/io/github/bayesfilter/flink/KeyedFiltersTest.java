package io.github.bayesfilter.flink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.HiddenModel;
import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.TransitionModel;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(240)
class KeyedFiltersTest {
  private static final int KEYS = 100_000;
  private static final String STORED = Path.of("src/test/resources/savepoint-1").toUri().toString();

  @TempDir Path folder;

  /** Checks each result of the rounds from one on against the plain library. */
  private static void assertAsThePlainLibrary(
      int keys, int firstRound, double tolerance, int openAt) {
    var filter = Event.model("open", "closed").filter();
    int results = 0;
    for (int key = 0; key < keys; key++) {
      filter.reset();
      for (long round = 0; round < Cluster.ROUNDS; round++) {
        Event event = Event.at((round ^ (key % 4)) * keys + key, keys);
        String rejection =
            "?".equals(event.seen())
                ? "unknown"
                : filter.tryUpdate(event.action(), event.seen()) ? null : "impossible";
        KeyedBelief<Integer> belief = Cluster.BELIEFS.get(List.of((long) key, filter.steps()));
        if (round >= firstRound) {
          boolean right =
              Objects.equals(rejection, Cluster.REJECTED.get(event))
                  && (rejection != null
                      || (belief != null
                          && belief.time() == event.time()
                          && Math.abs(
                                  belief.probabilities()[1 - openAt] - filter.probability("closed"))
                              <= tolerance * filter.probability("closed")
                          && Math.abs(belief.logLikelihood() - filter.logLikelihood())
                              <= tolerance));
          if (!right) {
            throw new AssertionError(
                event
                    + " gave "
                    + belief
                    + ", "
                    + Cluster.REJECTED.get(event)
                    + "; expected "
                    + filter
                    + ", "
                    + rejection);
          }
          results += rejection == null ? 1 : 0;
        }
      }
    }
    assertThat(Cluster.BELIEFS).hasSize(results);
  }

  @Test
  void shuffledEventsGiveExactlyThePlainBeliefs() throws Exception {
    try (Cluster cluster = new Cluster("hashmap", folder)) {
      cluster.finish(
          cluster.submit(
              Cluster.events(cluster.environment(2), KEYS, 0),
              Cluster.filters("open", "closed"),
              null));
    }
    assertAsThePlainLibrary(KEYS, 0, 0, 0);
    assertThat(Cluster.MODELS).hasValue(2);
  }

  @Test
  void andStillDoAfterATaskManagerIsKilled() throws Exception {
    try (Cluster cluster = new Cluster("hashmap", folder)) {
      StreamExecutionEnvironment job = cluster.environment(2).enableCheckpointing(3_600_000);
      job.configure(
          new Configuration()
              .set(RestartStrategyOptions.RESTART_STRATEGY, "fixed-delay")
              .set(RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_ATTEMPTS, 5));
      Cluster.hold();
      JobID id =
          cluster.submit(Cluster.events(job, KEYS, 0), Cluster.filters("open", "closed"), null);
      Cluster.awaitHalfWay();
      cluster.flink.triggerCheckpoint(id).get();
      Thread.sleep(200);
      cluster.flink.terminateTaskManager(0).get();
      Cluster.release();
      cluster.flink.startTaskManager();
      cluster.finish(id);
    }
    assertAsThePlainLibrary(KEYS, 0, 0, 0);
    assertThat(Cluster.MODELS).hasValueGreaterThan(2);
  }

  @ParameterizedTest
  @CsvSource({"hashmap, 100000", "rocksdb, 5000"})
  void andAfterASavepointIsRestoredAtAnotherParallelism(String backend, int keys) throws Exception {
    try (Cluster cluster = new Cluster(backend, folder)) {
      var filters = Cluster.filters("open", "closed").withTimeToLive(Duration.ofHours(1));
      Cluster.hold();
      JobID id = cluster.submit(Cluster.events(cluster.environment(2), keys, 0), filters, null);
      Cluster.awaitHalfWay();
      String savepoint =
          cluster
              .flink
              .stopWithSavepoint(
                  id, folder.toUri().toString(), false, SavepointFormatType.CANONICAL)
              .get();
      Cluster.release();
      cluster.finish(
          cluster.submit(Cluster.events(cluster.environment(3), keys, 0), filters, savepoint));
    }
    assertAsThePlainLibrary(keys, 0, 0, 0);
  }

  /** It has 40 keys, with four rounds applied and the next two events of each still waiting. */
  @ParameterizedTest
  @ValueSource(strings = {"hashmap", "rocksdb"})
  void theStoredSavepointOfVersionOneOpensUnderStatesInAnyOrderButNoOthers(String backend)
      throws Exception {
    try (Cluster cluster = new Cluster(backend, folder)) {
      cluster.finish(
          cluster.submit(
              Cluster.events(cluster.environment(2), 40, 6 * 40),
              Cluster.filters("closed", "open"),
              STORED));
      assertAsThePlainLibrary(40, 4, 1e-12, 1);
      JobID other =
          cluster.submit(
              Cluster.events(cluster.environment(1), 40, 6 * 40),
              Cluster.filters("open", "shut"),
              STORED);
      assertThatThrownBy(() -> cluster.finish(other))
          .hasStackTraceContaining(
              "over the states [open, closed], but the model is over [open, shut]");
    }
  }

  @Test
  void lateEventsGoAsideBehindTheWatermarkAndAfterARestore() throws Exception {
    Event old = new Event(0, 0, 99, "push", "a");
    Event overtaken = new Event(77, 5, 0, "push", "a");
    try (Cluster cluster = new Cluster("hashmap", folder)) {
      var streams =
          Cluster.filters("open", "closed")
              .applyTo(atOnce(cluster, old, new Event(77, 50, 0, "push", "a"), overtaken));
      cluster.finish(cluster.collect(streams, STORED));
    }
    assertThat(Cluster.REJECTED).containsEntry(old, "late").containsEntry(overtaken, "late");
    assertThat(Cluster.BELIEFS).containsKey(List.of(77L, 1L)).doesNotContainKey(List.of(77L, 2L));
  }

  @Test
  void anIdleKeyStartsAgainFromThePrior() throws Exception {
    try (Cluster cluster = new Cluster("hashmap", folder)) {
      var events =
          atOnce(
              cluster,
              new Event(1, 1, 0, "stay", "a"),
              new Event(1, 11, 0, "stay", "a"),
              new Event(1, 22, 0, "stay", "b"));
      cluster.finish(
          cluster.collect(
              Cluster.filters("open", "closed")
                  .withTimeToLive(Duration.ofMillis(10))
                  .applyTo(events),
              null));
    }
    assertThat(Cluster.BELIEFS).containsOnlyKeys(List.of(1L, 1L), List.of(1L, 2L));
    assertThat(Cluster.BELIEFS.get(List.of(1L, 1L)).probabilities()[0])
        .isCloseTo(1 / 3.0, within(1e-12));
  }

  @Test
  void aStoredBeliefHasItsStatedSizeAndKryoIsRefused() throws IOException {
    var filter = Event.model("open", "closed").filter();
    DataOutputSerializer bytes = new DataOutputSerializer(16);
    StateOrder order = new StateOrder(filter.states());
    Stored stored = new Stored();
    stored.set(0, filter.indexed().save(false), order);
    new StoredSerializer(order.identity).serialize(stored, bytes);
    assertThat(bytes.length()).isEqualTo(60 + 8 * 2);
    var generic =
        new StreamExecutionEnvironment()
            .fromSequence(0, 1)
            .map(i -> new Object())
            .keyBy(Object::hashCode, Types.INT);
    assertThatIllegalArgumentException()
        .isThrownBy(() ->
            KeyedFilters.<Object, String, String, String>of(Event::model, e -> "", e -> "", e -> 0)
                .applyTo(generic))
        .withMessageContaining("Kryo");
  }

  @Test
  void aRejectedEventLosesNoTimeAndABadSequenceNumberFailsNoJob() throws Exception {
    var filters =
        KeyedFilters.<Event, String, String>overTime(
            () -> {
              StateSpace<String> link = StateSpace.of(List.of("up", "down"));
              return HiddenModel.of(
                  Belief.certain(link, "up"),
                  TransitionModel.fromRates(link, (from, to) -> 0.1),
                  MeasurementModel.tabulate(link, List.of("a"), (s, z) -> 1));
            },
            Duration.ofSeconds(1),
            Event::seen,
            event -> Long.parseLong(event.action()));
    try (Cluster cluster = new Cluster("hashmap", folder)) {
      cluster.finish(
          cluster.collect(
              filters.applyTo(
                  atOnce(
                      cluster,
                      new Event(1, 0, 0, "1", "a"),
                      new Event(1, 4_000, 0, "2", "?"),
                      new Event(1, 4_500, 0, "?", "a"),
                      new Event(1, 5_000, 0, "4", "a"))),
              null));
    }
    assertThat(Cluster.REJECTED.values()).containsExactly("unknown", "unknown");
    assertThat(Cluster.BELIEFS.get(List.of(1L, 2L)).probabilities()[0])
        .isCloseTo(0.5 + 0.5 * Math.exp(-1), within(1e-12));
  }

  private static KeyedStream<Event, Integer> atOnce(Cluster cluster, Event... events) {
    return cluster
        .environment(1)
        .fromData(events)
        .assignTimestampsAndWatermarks(
            WatermarkStrategy.<Event>forGenerator(_ -> new AtOnce())
                .withTimestampAssigner((event, arrival) -> event.time()))
        .keyBy(Event::key, Types.INT);
  }

  /** Moves the watermark with each event. */
  private static final class AtOnce implements WatermarkGenerator<Event> {
    @Override
    public void onEvent(Event event, long time, WatermarkOutput out) {
      out.emitWatermark(new Watermark(time));
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput out) {}
  }
}

package io.github.bayesfilter.examples.flink;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.HiddenModel;
import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.TransitionModel;
import io.github.bayesfilter.flink.KeyedFilters;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Tracks 10,000 doors from a simulated stream whose events come out of order, and prints one. */
public final class Doors {
  private static final int DOORS = 10_000;
  private static final int ROUNDS = 8;

  /**
   * What a robot did at a door, and what it then sensed.
   *
   * @param door which door
   * @param time in milliseconds
   * @param sequence orders events of one time
   * @param action do-nothing or push
   * @param sensed open or closed
   */
  public record Event(long door, long time, long sequence, String action, String sensed) {}

  private Doors() {}

  /** Runs on the cluster that the jar was submitted to, or else on an embedded one. */
  public static void main(String[] args) throws Exception {
    StreamExecutionEnvironment flink = StreamExecutionEnvironment.getExecutionEnvironment();
    DataStream<Event> events =
        flink
            .fromSequence(0, DOORS * ROUNDS - 1)
            .setParallelism(1)
            .map(Doors::simulate)
            .setParallelism(1)
            .assignTimestampsAndWatermarks(
                WatermarkStrategy.<Event>forBoundedOutOfOrderness(Duration.ofSeconds(2))
                    .withTimestampAssigner((event, arrival) -> event.time()));
    var streams =
        KeyedFilters.of(Doors::model, Event::action, Event::sensed, Event::sequence)
            .applyTo(events.keyBy(Event::door, Types.LONG));
    streams
        .beliefs()
        .filter(belief -> belief.key() == 0)
        .map(belief ->
            String.format(
                Locale.ROOT,
                "door 0 at %d s: P(open) = %.4f",
                belief.time() / 1000,
                belief.probabilities()[0]))
        .print();
    streams
        .late()
        .union(streams.unknown(), streams.impossible())
        .map(rejected -> rejected.event() + ": " + rejected.reason())
        .print();
    flink.execute("doors");
  }

  /** Rounds arrive in swapped pairs, and one reading of the last is garbled. */
  private static Event simulate(long index) {
    long round = (index / DOORS) ^ 1;
    boolean open = new SplittableRandom(index).nextDouble() < (round < ROUNDS / 2 ? 0.2 : 0.6);
    return new Event(
        index % DOORS,
        1000 * round,
        index,
        round == ROUNDS / 2 ? "push" : "do-nothing",
        index == DOORS * ROUNDS - 1 ? "ajar" : open ? "open" : "closed");
  }

  private static HiddenModel<String, String, String> model() {
    StateSpace<String> doors = StateSpace.of(List.of("open", "closed"));
    return HiddenModel.of(
        Belief.uniform(doors),
        TransitionModel.of(
            doors,
            List.of("do-nothing", "push"),
            new double[][] {{1, 0}, {0, 1}},
            new double[][] {{1, 0}, {0.8, 0.2}}),
        MeasurementModel.of(doors, doors.asList(), new double[][] {{0.6, 0.4}, {0.2, 0.8}}));
  }
}

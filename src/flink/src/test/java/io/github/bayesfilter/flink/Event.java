package io.github.bayesfilter.flink;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.HiddenModel;
import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.TransitionModel;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** The events of the tests. The stored savepoint names this class and its fields. */
public record Event(int key, long time, long sequence, String action, String seen) {
  /** Returns the model, under some order of its states; "c" cannot be seen in either. */
  static HiddenModel<String, String, String> model(String... states) {
    StateSpace<String> doors = StateSpace.of(List.of(states));
    return HiddenModel.of(
        Belief.uniform(doors),
        TransitionModel.fromWeights(
            doors,
            List.of("stay", "push"),
            (from, action, to) ->
                from.equals(to) ? 1 : action.equals("push") && to.equals("open") ? 4 : 0),
        MeasurementModel.fromWeights(
            doors,
            List.of("a", "b", "c", "tiny"),
            (state, z) ->
                switch (z) {
                  case "a" -> state.equals("open") ? .6 : .2;
                  case "b" -> state.equals("open") ? .4 : .8;
                  case "tiny" -> state.equals("open") ? 1 : 1e-200;
                  default -> 0;
                }));
  }

  /**
   * Returns an event of a stream in which each key has one a round. Each four rounds come in a
   * shuffled order, and pairs of them share a time.
   */
  static Event at(long index, int keys) {
    int key = (int) (index % keys);
    long round = (index / keys) ^ (key % 4);
    SplittableRandom random = new SplittableRandom(round * keys + key);
    return new Event(
        key,
        round / 2,
        round,
        random.nextInt(4) == 0 ? "push" : "stay",
        Arrays.asList("a", "a", "b", "b", "tiny", "tiny", "tiny", null, "c", "?")
            .get(random.nextInt(10)));
  }
}

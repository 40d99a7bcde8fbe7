package io.github.bayesfilter.planning.format;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.HiddenModel;
import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.Successors;
import io.github.bayesfilter.TransitionModel;
import io.github.bayesfilter.TransitionTable;
import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.internal.Limits;
import io.github.bayesfilter.planning.Pomdp;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjDoubleConsumer;
import java.util.function.ToDoubleBiFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Turns the checked rows of a file into a POMDP. */
final class Assembly {
  /** Up to this many entries, observations are worth a table. */
  private static final long TABULATED = 1 << 23;

  private Assembly() {}

  static Pomdp<String, String, String> of(
      Preamble head, Table.Row[][] moves, Table.Row[][] sights, Rewards rewards) {
    StateSpace<String> states = head.states.space;
    StateSpace<String> actions = head.actions.space;
    Belief<String> start = Belief.fromWeights(states, head.start);
    TransitionTable<String, String> motion = motion(states, actions, moves);
    Pomdp<String, String, String> pomdp;
    Names seen = head.observations;
    if (seen == null) {
      pomdp = Pomdp.fullyObserved(start, motion);
    } else {
      boolean small = (long) states.size() * actions.size() * seen.size() <= TABULATED;
      List<MeasurementModel<String, String>> sensors =
          Arrays.stream(sights)
              .map(rows -> new RowSensor(states, seen.space, rows))
              .<MeasurementModel<String, String>>map(sensor ->
                  small ? MeasurementModel.tabulate(states, seen.space.asList(), sensor) : sensor)
              .toList();
      pomdp =
          Pomdp.of(
              HiddenModel.withActionSensor(
                  start, motion, action -> sensors.get(actions.indexOf(action))),
              seen.space.asList());
    }
    pomdp = Double.isNaN(head.discount) ? pomdp : pomdp.withDiscount(head.discount);
    ToDoubleBiFunction<String, String> payoff =
        (state, action) -> {
          int a = actions.indexOf(action);
          int s = states.indexOf(state);
          return rewards.expected(a, s, moves[a][s], sights[a], seen == null ? 1 : seen.size());
        };
    return rewards.isEmpty()
        ? pomdp
        : head.costs ? pomdp.withCosts(payoff) : pomdp.withRewards(payoff);
  }

  private static TransitionTable<String, String> motion(
      StateSpace<String> states, StateSpace<String> actions, Table.Row[][] moves) {
    Limits.requireMemory(
        8
            * Arrays.stream(moves)
                .flatMap(Arrays::stream)
                .mapToLong(row -> row.columns().length)
                .sum(),
        "the transitions");
    return TransitionModel.fromSuccessors(
        states,
        actions.asList(),
        new Successors<>() {
          @Override
          public void list(String from, String action, ObjDoubleConsumer<String> to) {
            Table.Row row = moves[actions.indexOf(action)][states.indexOf(from)];
            for (int k = 0; k < row.columns().length; k++) {
              to.accept(states.get(row.columns()[k]), row.values()[k]);
            }
          }

          @Override
          public double anywhere(String from, String action) {
            return moves[actions.indexOf(action)][states.indexOf(from)].floor() * states.size();
          }
        });
  }

  /** The observations of one action, read straight from rows that may be shared. */
  private record RowSensor(
      StateSpace<String> states, StateSpace<String> observations, Table.Row[] rows)
      implements MeasurementModel<String, String> {
    @Override
    public double likelihood(String state, String observation) {
      return share(rows[states.indexOf(state)], observations.indexOf(observation));
    }

    private double share(Table.Row row, int column) {
      double p = row.get(column);
      return p == 0 ? 0 : p / row.sum(observations.size());
    }

    @Override
    public Weights likelihoods(StateSpace<String> space, String observation, Weights scratch) {
      int column = observations.indexOf(observation);
      double[] values = scratch.buffer();
      for (int s = 0; s < rows.length; s++) {
        values[s] = share(rows[s], column);
      }
      return scratch.set(values);
    }

    @Override
    public String sample(String state, RandomGenerator random) {
      Table.Row row = rows[states.indexOf(state)];
      double[] chances = IntStream.range(0, observations.size()).mapToDouble(row::get).toArray();
      return observations.get(
          Weights.draw(chances, chances.length, row.sum(chances.length), random));
    }
  }
}

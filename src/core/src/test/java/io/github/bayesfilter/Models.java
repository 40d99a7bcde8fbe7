package io.github.bayesfilter;

import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import org.assertj.core.data.Offset;

/** Small models with known answers. */
final class Models {
  /** For answers that are known to seven decimals. */
  static final Offset<Double> PRINTED = within(5e-8);

  static final Offset<Double> EXACT = within(1e-12);

  enum Door {
    OPEN,
    CLOSED
  }

  enum Act {
    DO_NOTHING,
    PUSH
  }

  enum Sense {
    OPEN,
    CLOSED
  }

  // The door world of Thrun, Burgard and Fox, Probabilistic Robotics.
  static final StateSpace<Door> DOORS = StateSpace.of(Door.class);
  static final TransitionTable<Door, Act> MOTION =
      TransitionModel.builder(DOORS, List.of(Act.values()))
          .stay(Act.DO_NOTHING)
          .set(Door.OPEN, Act.PUSH, Door.OPEN, 1)
          .set(Door.CLOSED, Act.PUSH, Door.OPEN, 0.8)
          .set(Door.CLOSED, Act.PUSH, Door.CLOSED, 0.2)
          .build();
  static final MeasurementTable<Door, Sense> CAMERA =
      MeasurementModel.builder(DOORS, List.of(Sense.values()))
          .set(Door.OPEN, Sense.OPEN, 0.6)
          .set(Door.OPEN, Sense.CLOSED, 0.4)
          .set(Door.CLOSED, Sense.OPEN, 0.2)
          .set(Door.CLOSED, Sense.CLOSED, 0.8)
          .build();

  // A hidden Markov model of two states and two symbols.
  static final StateSpace<Integer> TWO = StateSpace.range(2);
  static final Belief<Integer> START = Belief.of(TWO, 0.6, 0.4);
  static final MarkovChain<Integer> CHAIN =
      MarkovChain.of(TWO, new double[][] {{0.7, 0.3}, {0.4, 0.6}});
  static final MeasurementTable<Integer, Integer> SYMBOLS =
      MeasurementModel.of(TWO, List.of(0, 1), new double[][] {{0.9, 0.1}, {0.2, 0.8}});

  static final MarkovChain<Integer> STAY = (from, to) -> from.equals(to) ? 1 : 0;
  static final MeasurementModel<Integer, Integer> PERFECT = (state, z) -> state.equals(z) ? 1 : 0;

  private Models() {}

  static BayesFilter<Door, Act, Sense> door() {
    return BayesFilter.of(Belief.uniform(DOORS), MOTION, CAMERA);
  }

  static HmmFilter<Integer, Integer> hmm() {
    return HmmFilter.of(START, CHAIN, SYMBOLS);
  }

  /** Returns a filter of tables, with one action and as many symbols as states. */
  static BayesFilter<Integer, Integer, Integer> random(Shape shape, int size) {
    SplittableRandom random = new SplittableRandom(size);
    StateSpace<Integer> states = StateSpace.range(size);
    return BayesFilter.of(
        Belief.uniform(states),
        TransitionModel.of(states, List.of(0), shape.matrix(size, random)),
        MeasurementModel.of(states, states.asList(), Shape.POSITIVE.matrix(size, random)));
  }

  /** Returns everything that can be read from a filter, for comparing to the bit. */
  static List<Object> condition(BayesFilter<?, ?, ?> filter) {
    return List.of(
        filter.belief(),
        filter.predicted(),
        filter.steps(),
        filter.logEvidence(),
        filter.logLikelihood());
  }
}

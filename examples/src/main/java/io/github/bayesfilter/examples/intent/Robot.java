package io.github.bayesfilter.examples.intent;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.planning.Solver;
import io.github.bayesfilter.planning.StateValues;
import java.time.Duration;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/** Steers the grasper through one episode. */
@FunctionalInterface
interface Robot {
  /** Returns the next move, given the latest key and the belief in each goal after it. */
  Move move(Spot at, Move key, Belief<Integer> goals);

  /** The ways to steer. */
  enum Kind {
    POMCP,
    QMDP,
    PBVI,
    OBEY;

    /** Does what planning there is ahead of time, and returns a source of robots. */
    Function<RandomGenerator, Robot> prepare(Scene scene) {
      return switch (this) {
        case POMCP -> random -> new OnlineRobot(scene, random);
        case QMDP -> new CoarseTable(scene).following(pomdp -> StateValues.solve(pomdp).qmdp());
        case PBVI ->
            new CoarseTable(scene)
                .following(pomdp ->
                    Solver.of(pomdp)
                        .precision(1e-6)
                        .timeLimit(Duration.ofSeconds(3))
                        .pbvi()
                        .policy());
        case OBEY -> random -> (at, key, goals) -> key;
      };
    }
  }
}

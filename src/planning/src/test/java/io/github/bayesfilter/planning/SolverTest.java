package io.github.bayesfilter.planning;

import static io.github.bayesfilter.planning.Problems.TIGER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.HiddenModel;
import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.TransitionModel;
import io.github.bayesfilter.planning.format.PomdpFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SolverTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 6, 9, 40, 60, 90, 150})
  void finiteHorizonsAgreeWithExpectimax(int size) {
    var pomdp =
        Problems.random(size, new SplittableRandom(size))
            .withDiscount(size % 2 == 0 ? 1 : 0.8)
            .withHorizon(5);
    double best = Problems.expectimax(pomdp, pomdp.model().filter(), null);
    Solver<Integer, Integer> solver =
        Solver.of(pomdp)
            .precision(1e-7)
            .onProgress(p -> assertThat(best).isBetween(p.lower() - 1e-12, p.upper() + 1e-12));
    Solution<Integer, Integer> proved = solver.hsvi();
    assertThat(proved.upper() - proved.lower()).isLessThanOrEqualTo(1e-7);
    for (var solution : List.of(proved, solver.pbvi())) {
      assertThat(solution.ending()).isEqualTo(Solution.Ending.CONVERGED);
      assertThat(Problems.expectimax(pomdp, pomdp.model().filter(), solution.policy()))
          .isCloseTo(best, within(1e-6));
      assertThat(solution.policy().value(pomdp.model().prior())).isCloseTo(best, within(1e-6));
    }
  }

  /** The bounds in the table are those that APPL SARSOP proved, to six digits. */
  @Test
  void boundsOverlapThoseOfSarsopAndCloseWhereItsDid() throws IOException {
    for (String line : Files.readAllLines(Problems.data("models.tsv")).stream().skip(1).toList()) {
      String[] row = line.split("\t", -1);
      if (!row[5].isEmpty()) {
        boolean closes = row[7].equals("converged");
        var solution =
            Solver.of(PomdpFormat.read(Problems.data(row[0])))
                .timeLimit(Duration.ofMillis(closes ? 60_000 : 400))
                .hsvi();
        double digit = 1e-5 * Math.abs(Double.parseDouble(row[6]));
        assertThat(solution.lower())
            .as(row[0])
            .isLessThanOrEqualTo(Double.parseDouble(row[6]) + digit);
        assertThat(solution.upper())
            .as(row[0])
            .isGreaterThanOrEqualTo(Double.parseDouble(row[5]) - digit);
        assertThat(!closes || solution.upper() - solution.lower() <= 1e-3)
            .as(row[0] + " closes")
            .isTrue();
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "hallway.pomdp, 600",
    "TagAvoid.pomdp, 1500",
    "RockSample_5_5.pomdp, 300",
    "4x3.95.pomdp, 1000"
  })
  void simulatedReturnsAgreeWithTheLowerBound(String file, int rounds) throws IOException {
    var pomdp = PomdpFormat.read(Problems.data(file));
    AtomicInteger done = new AtomicInteger();
    var solution =
        Solver.of(pomdp)
            .onProgress(p -> done.incrementAndGet())
            .cancelWhen(() -> done.get() > rounds / 5)
            .hsvi();
    Evaluation result =
        Evaluation.of(
            pomdp.simulation(),
            random -> solution.policy().agent(pomdp),
            400,
            130,
            new SplittableRandom(1));
    assertThat(result.mean())
        .isBetween(
            solution.lower() - 3 * result.standardError(),
            solution.upper() + 3 * result.standardError());
  }

  @Test
  void tigerHasItsPublishedValueAndAnySearchCanStopAtOnce() {
    assertThat(Solver.of(TIGER).pbvi().lower()).isCloseTo(19.3714, within(1e-3));
    var cancelled = Solver.of(TIGER).cancelWhen(() -> true).pbvi();
    var late = Solver.of(TIGER).timeLimit(Duration.ZERO).hsvi();
    assertThat(List.of(cancelled.ending(), late.ending()))
        .containsExactly(Solution.Ending.CANCELLED, Solution.Ending.TIME_LIMIT);
    assertThat(19.3714)
        .isBetween(cancelled.lower(), cancelled.upper())
        .isBetween(late.lower(), late.upper());
    assertThat(Solver.of(TIGER.withDiscount(0)).hsvi().lower()).isEqualTo(-1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Solver.of(TIGER.withDiscount(1)).hsvi())
        .withMessageContaining("horizon");
  }

  @Test
  void valueIterationAndQmdp() {
    StateValues<String, String> values = StateValues.solve(TIGER);
    assertThat(values.value("left")).isCloseTo(200, within(1e-6));
    assertThat(values.value("left", "listen")).isCloseTo(189, within(1e-6));
    assertThat(values.action("left")).isEqualTo("open-right");
    assertThat(values.qmdp().action(Belief.of(TIGER.states(), 0.89, 0.11))).isEqualTo("listen");
    assertThat(values.qmdp().action(Belief.of(TIGER.states(), 0.91, 0.09))).isEqualTo("open-right");
    assertThat(
            StateValues.solve(
                    TIGER.withCosts((s, a) -> -TIGER.reward(s, a)).withDiscount(1).withHorizon(3))
                .value("left"))
        .isEqualTo(-30);
  }

  /** With one observation the belief's course is fixed, so following it gives the exact return. */
  @Test
  void aPolicyEarnsItsLowerBoundEvenAfterPruning() {
    for (int seed = 0; seed < 300; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      StateSpace<Integer> states = StateSpace.range(5 + random.nextInt(16));
      var motion =
          TransitionModel.fromSuccessors(
              states,
              List.of(0, 1, 2),
              (from, a, to) -> to.accept(random.nextInt(states.size()), 1));
      var pomdp =
          Pomdp.of(
                  HiddenModel.of(
                      Belief.uniform(states),
                      motion,
                      MeasurementModel.tabulate(states, List.of(0), (s, z) -> 1)),
                  List.of(0))
              .withRewards((s, a) -> 10 * random.nextGaussian())
              .withDiscount(0.95);
      AtomicInteger rounds = new AtomicInteger();
      var solution =
          Solver.of(pomdp)
              .onProgress(p -> rounds.incrementAndGet())
              .cancelWhen(() -> rounds.get() > 40)
              .hsvi();
      var agent = solution.policy().agent(pomdp);
      double earned = 0;
      for (int step = 0; step < 450; step++) {
        int action = agent.act();
        earned +=
            Math.pow(0.95, step)
                * agent.filter().belief().expectation(s -> pomdp.reward(s, action));
        agent.observe(action, 0);
      }
      assertThat(earned)
          .as("seed %d", seed)
          .isBetween(solution.lower() - 1e-6, solution.upper() + 1e-6);
    }
  }

  @Test
  void aHugePenaltyDoesNotBlurTheOtherValues() {
    StateSpace<Integer> cells = StateSpace.range(10);
    var motion =
        TransitionModel.fromSuccessors(
            cells,
            List.of(-1, 1, 0),
            (from, by, to) -> to.accept(from == 9 ? 9 : Math.max(0, from + by), 1));
    var values =
        StateValues.solve(
            Pomdp.fullyObserved(Belief.certain(cells, 0), motion)
                .withRewards((s, by) -> by == 0 ? -1e10 : s == 9 ? 0 : -1)
                .withDiscount(0.95));
    assertThat(values.value(0)).isCloseTo(-20 * (1 - Math.pow(0.95, 9)), within(1e-8));
  }
}

package io.github.bayesfilter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Smoothing, decoding and sampling on every representation, against the log-space reference. */
@Tag("conformance")
class SequenceConformanceTest {
  private static final double[] DEPTHS = {1, 3, 40, 720, 5_000};

  /** A random log with its model, and the same as plain logarithms. */
  private record Given<S, A>(
      HiddenModel<S, A, Integer> model,
      Sequence<A, Integer> sequence,
      double[] prior,
      double[][][] moves,
      double[][] logs) {
    static <S, A> Given<S, A> random(
        StateSpace<S> states,
        TransitionModel<S, A> motion,
        List<A> actions,
        List<double[][]> matrices,
        int length,
        RandomGenerator random) {
      int size = states.size();
      List<double[][]> logMatrices = matrices.stream().map(Reference::log).toList();
      double[] prior = Shape.logs(size, DEPTHS[random.nextInt(5)], random.nextDouble(), random);
      double[][] logs = new double[length][size];
      var model =
          HiddenModel.of(
              Belief.fromLogWeights(states, prior),
              motion,
              MeasurementModel.<S, Integer>fromLog((state, t) -> logs[t][states.indexOf(state)]));
      double[][][] moves = new double[length][][];
      List<A> taken = new ArrayList<>();
      List<Integer> seen = new ArrayList<>();
      int depths = 1 + random.nextInt(5);
      Simulator<S, A, Integer> world = model.simulator(random);
      for (int t = 0; t < length; t++) {
        int action = random.nextInt(actions.size());
        taken.add(actions.get(action));
        moves[t] = t > 0 || motion.hasActions() ? logMatrices.get(action) : null;
        int truth = states.indexOf(world.move(actions.get(action)));
        boolean missing = random.nextInt(6) == 0;
        if (!missing) {
          logs[t] = Shape.logs(size, DEPTHS[random.nextInt(depths)], t % 9 == 4 ? 0.3 : 0, random);
          logs[t][truth] = 3 - DEPTHS[random.nextInt(depths)];
        }
        seen.add(missing ? null : t);
      }
      return new Given<>(model, Sequence.of(taken, seen), prior, moves, logs);
    }

    /** The same with the sensor as a table, whose steps are taken in runs. */
    Given<S, A> tabulated() {
      var table =
          MeasurementModel.fromWeights(
              model.states(),
              StateSpace.range(logs.length).asList(),
              model.sensor(sequence.action(0)));
      return new Given<>(
          HiddenModel.of(model.prior(), model.motion(), table), sequence, prior, moves, logs);
    }

    double logJoint(int[] path) {
      double joint = Reference.filter(prior, new double[][][] {moves[0]}, logs)[0][path[0]];
      for (int t = 1; t < path.length; t++) {
        joint += moves[t][path[t - 1]][path[t]] + logs[t][path[t]];
      }
      return joint;
    }

    double logJoint(List<S> path) {
      return logJoint(path.stream().mapToInt(model.states()::indexOf).toArray());
    }

    void check(RandomGenerator random) {
      double[][] joint = Reference.smooth(prior, moves, logs);
      double[][] filtered = Reference.filter(prior, moves, logs);
      double total = Reference.logSum(joint[0]);
      StateSpace<S> states = model.states();
      Smoothed<S> smoothed = model.smooth(sequence);
      Reference.assertLog(smoothed.logLikelihood(), total, "log-likelihood");
      assertThat(model.logLikelihood(sequence)).isEqualTo(smoothed.logLikelihood());
      model.smooth(
          sequence,
          step -> {
            int t = step.index();
            double[] expected = Reference.normalised(joint[t]);
            Reference.assertBelief(smoothed.belief(t), expected, "whole, step " + t);
            Reference.assertBelief(step.belief(), expected, "streamed, step " + t);
            int to = random.nextInt(states.size());
            Reference.assertLog(step.logProbability(states.get(to)), expected[to], "one state");
            Reference.assertLog(
                expected[states.indexOf(step.mostLikely())], Reference.max(expected), "best");
            if (t > 0 && expected[to] > Reference.NEVER) {
              double[] from =
                  Reference.normalised(
                      Reference.plus(filtered[t - 1], Reference.column(moves[t], to)));
              for (int i = 0; i < from.length; i++) {
                Reference.assertLog(
                    step.logPairProbability(states.get(i), states.get(to)),
                    from[i] + expected[to],
                    "pair at " + t);
              }
            }
          });
      double[] best = filtered[0];
      for (int t = 1; t < moves.length; t++) {
        best = Reference.plus(Reference.maxForward(best, moves[t]), logs[t]);
      }
      // The second time, a table has the logarithms of all its columns at hand.
      for (DecodedPath<S> path : List.of(model.decode(sequence), model.decode(sequence))) {
        Reference.assertLog(path.logJoint(), Reference.max(best), "best score");
        Reference.assertLog(logJoint(path.states()), Reference.max(best), "score of the path");
      }
      for (List<S> drawn : model.samplePaths(sequence, 2, random)) {
        assertThat(logJoint(drawn)).isGreaterThan(total - 8 * moves.length);
      }
      checkLag(random.nextInt(4));
    }

    void checkLag(int lag) {
      var smoother = model.fixedLagSmoother(lag);
      for (int t = 0; t < Math.min(12, moves.length); t++) {
        smoother.update(sequence.action(t), sequence.observation(t));
        assertThat(smoother.isReady()).isEqualTo(t >= lag);
        if (t >= lag) {
          double[][] joint = Reference.smooth(prior, Arrays.copyOf(moves, t + 1), logs);
          Reference.assertBelief(smoother.belief(), Reference.normalised(joint[t - lag]), "lagged");
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource(Shape.class)
  void tablesAndLambdas(Shape shape) {
    SplittableRandom random = new SplittableRandom(shape.ordinal());
    for (int size : new int[] {1, 2, 3, 5, 8, 13, 33, 57, 90}) {
      StateSpace<Integer> states = StateSpace.range(size);
      double[][] one = shape.matrix(size, random);
      double[][] other = shape.matrix(size, random);
      List<NoAction> none = List.of(NoAction.NONE);
      Given.random(
              states,
              TransitionModel.of(states, List.of(0, 1), one, other),
              List.of(0, 1),
              List.of(one, other),
              70,
              random)
          .check(random);
      Given.random(
              states,
              MarkovChain.of(states, one),
              none,
              List.<double[][]>of(one),
              size < 9 ? 900 : 40,
              random)
          .check(random);
      MarkovChain<Integer> lambda = (from, to) -> one[from][to];
      Given.random(states, lambda, none, List.<double[][]>of(one), 8, random).check(random);
    }
  }

  @ParameterizedTest
  @EnumSource(Shape.class)
  void chainsWithTabulatedSensors(Shape shape) {
    SplittableRandom random = new SplittableRandom(shape.ordinal());
    for (int size : new int[] {1, 2, 2, 2, 3, 3, 4, 5, 5, 7, 8, 8, 9, 13, 21, 33, 57, 90}) {
      StateSpace<Integer> states = StateSpace.range(size);
      double[][] rows = shape.matrix(size, random);
      Given.random(
              states,
              MarkovChain.of(states, rows),
              List.of(NoAction.NONE),
              List.<double[][]>of(rows),
              size < 9 ? 700 : 70,
              random)
          .tabulated()
          .check(random);
    }
  }

  @Test
  void grids() {
    for (int seed = 0; seed < 40; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      var grid = GridConformanceTest.randomCase(random);
      Given.random(grid.grid().states(), grid.motion(), List.of(1, -1), grid.matrices(), 15, random)
          .check(random);
    }
  }

  @Test
  void rates() {
    SplittableRandom random = new SplittableRandom(1);
    var motion = TransitionModel.fromRates(Models.TWO, (from, to) -> from == 0 ? 1 : 3);
    List<Double> times = List.of(0.0, 0.1, 2.0);
    List<double[][]> matrices =
        times.stream()
            .map(t -> -Math.expm1(-4 * t))
            .map(p -> new double[][] {{1 - p / 4, p / 4}, {3 * p / 4, 1 - 3 * p / 4}})
            .toList();
    Given.random(Models.TWO, motion, times, matrices, 60, random).check(random);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void smallModelsAgreeWithEnumerationOfAllPaths(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    StateSpace<Integer> states = StateSpace.range(3);
    double[][] rows = Shape.HALF_ZERO.matrix(3, random);
    var given =
        Given.random(
            states,
            TransitionModel.of(states, List.of(0), rows),
            List.of(0),
            List.<double[][]>of(rows),
            5,
            random);
    List<List<Integer>> paths =
        IntStream.range(0, 243)
            .mapToObj(k -> List.of(k % 3, k / 3 % 3, k / 9 % 3, k / 27 % 3, k / 81))
            .toList();
    double[] joints = paths.stream().mapToDouble(given::logJoint).toArray();
    double[] posterior = Reference.normalised(joints);
    Reference.assertLog(
        given.model.decode(given.sequence).logJoint(), Reference.max(joints), "best");
    Smoothed<Integer> smoothed = given.model.smooth(given.sequence);
    for (int t = 0; t < 5; t++) {
      int step = t;
      double[] through =
          IntStream.range(0, 243)
              .filter(k -> paths.get(k).get(step) == 1)
              .mapToDouble(k -> posterior[k])
              .toArray();
      Reference.assertLog(smoothed.logProbability(t, 1), Reference.logSum(through), "step " + t);
    }
    var drawn =
        given.model.samplePaths(given.sequence, 20_000, random).stream()
            .collect(Collectors.groupingBy(List::copyOf, Collectors.counting()));
    for (int k = 0; k < 243; k++) {
      assertThat(drawn.getOrDefault(paths.get(k), 0L) / 20_000.0)
          .isCloseTo(Math.exp(posterior[k]), within(0.015));
    }
  }
}

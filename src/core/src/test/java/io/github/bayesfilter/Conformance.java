package io.github.bayesfilter;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.engine.Workspace;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/** What every representation of a transition must do, checked against its plain matrix. */
final class Conformance {
  private static final double[] DEPTHS = {1, 40, 590, 720, 5_000, 1e12};

  private Conformance() {}

  static void checkProducts(Transition transition, double[][] matrix, RandomGenerator random) {
    int size = matrix.length;
    double[][] logMatrix = Reference.log(matrix);
    Workspace workspace = new Workspace(size);
    Weights in = new Weights(size);
    Weights out = new Weights(size);
    double[] actual = new double[size];
    for (double depth : DEPTHS) {
      for (double zeros : new double[] {0, 0.5, 1}) {
        double[] logs = Shape.logs(size, depth, zeros, random);
        String what = "depth " + depth + ", zeros " + zeros;
        transition.forward(in.setLogs(logs), out, workspace);
        Arrays.setAll(actual, out::getLog);
        Reference.assertLogs(actual, Reference.forward(logs, logMatrix), "forward, " + what);
        Reference.assertLog(out.logTotal(), Reference.logSum(logs), "mass, " + what);
        transition.backward(in.setLogs(logs), out, workspace);
        Arrays.setAll(actual, out::getLog);
        Reference.assertLogs(actual, Reference.backward(logs, logMatrix), "backward, " + what);
        double[] best = new Weights(size).buffer();
        transition.maxForward(Arrays.copyOf(logs, best.length), best, workspace);
        Reference.assertLogs(best, Reference.maxForward(logs, logMatrix), "max, " + what);
      }
    }
  }

  static void checkEntries(Transition transition, double[][] matrix) {
    int size = matrix.length;
    int[] states = new int[size];
    double[] listed = new double[size];
    for (int i = 0; i < size; i++) {
      int from = i;
      double[] row = new double[size];
      Arrays.setAll(row, to -> transition.probability(from, to));
      Reference.assertLogs(Reference.log(row), Reference.log(matrix[i]), "row " + i);
      int count = transition.successors(i, states, listed);
      Reference.assertLogs(spread(count, states, listed), Reference.log(row), "successors");
      count = transition.predecessors(i, states, listed);
      double[] column = Reference.log(Reference.column(matrix, i));
      Reference.assertLogs(spread(count, states, listed), column, "predecessors of " + i);
    }
  }

  private static double[] spread(int count, int[] states, double[] probabilities) {
    double[] logs = new double[states.length];
    Arrays.fill(logs, Reference.NEVER);
    for (int k = 0; k < count; k++) {
      assertThat(logs[states[k]]).as("each state is listed once").isEqualTo(Reference.NEVER);
      logs[states[k]] = Math.log(probabilities[k]);
    }
    return logs;
  }

  /** Drives a filter through a random mix of calls and of mild, extreme and impossible evidence. */
  static <S, A> void checkFilter(
      StateSpace<S> states,
      TransitionModel<S, A> motion,
      List<A> actions,
      List<double[][]> matrices,
      int steps,
      RandomGenerator random) {
    int size = states.size();
    List<double[][]> logMatrices = matrices.stream().map(Reference::log).toList();
    double[] prior = Shape.logs(size, DEPTHS[random.nextInt(5)], random.nextDouble(), random);
    MeasurementModel<S, double[]> sensor =
        MeasurementModel.fromLog((state, logs) -> logs[states.indexOf(state)]);
    var filter = BayesFilter.of(Belief.fromLogWeights(states, prior), motion, sensor);
    Reference reference = new Reference(prior);
    double[] predicted = reference.logBelief;
    for (int step = 0; step < steps; step++) {
      // Calm spells let the belief come back to plain doubles.
      double depth = step / 20 % 2 == 0 ? DEPTHS[random.nextInt(5)] : 3;
      double[] logs = Shape.logs(size, depth, random.nextInt(12) == 0 ? 0.5 : 0, random);
      int action = random.nextInt(actions.size());
      double[] moved = Reference.forward(reference.logBelief, logMatrices.get(action));
      int call = random.nextInt(8);
      if (call == 0) {
        filter.predict(actions.get(action));
        reference.predict(logMatrices.get(action));
        predicted = moved;
      } else if (call == 1) {
        assertThat(filter.tryCorrect(logs)).isEqualTo(reference.correct(logs));
      } else {
        boolean possible = reference.update(logMatrices.get(action), logs);
        assertThat(filter.tryUpdate(actions.get(action), logs)).isEqualTo(possible);
        predicted = possible ? moved : predicted;
      }
      reference.assertMatches(filter, "step " + step);
      // A prediction is finished only on demand, so it is asked for in several ways, or not at all.
      if (step % 3 == 0) {
        Reference.assertBelief(filter.copy().predicted(), predicted, "copy at step " + step);
      }
      if (step % 7 != 1) {
        Reference.assertBelief(filter.predicted(), predicted, "prediction at step " + step);
      }
    }
  }
}

package io.github.bayesfilter;

import static org.assertj.core.api.Assertions.fail;

import java.util.Arrays;

/** The textbook recursions in log space, written for plainness. Every fast path answers to them. */
final class Reference {
  static final double NEVER = Double.NEGATIVE_INFINITY;

  double[] logBelief;
  double logEvidence;
  double logLikelihood;

  Reference(double[] logPrior) {
    logBelief = normalised(logPrior);
  }

  void predict(double[][] logMatrix) {
    logBelief = forward(logBelief, logMatrix);
    logEvidence = 0;
  }

  /** Returns false, and changes nothing, if the likelihoods rule out every state. */
  boolean correct(double[] logLikelihoods) {
    double[] joint = plus(logBelief, logLikelihoods);
    double total = logSum(joint);
    if (total == NEVER) {
      return false;
    }
    logBelief = normalised(joint);
    logEvidence += total;
    logLikelihood += total;
    return true;
  }

  boolean update(double[][] logMatrix, double[] logLikelihoods) {
    if (logSum(plus(forward(logBelief, logMatrix), logLikelihoods)) == NEVER) {
      return false;
    }
    predict(logMatrix);
    return correct(logLikelihoods);
  }

  static double[] forward(double[] logs, double[][] logMatrix) {
    double[] out = new double[logs.length];
    Arrays.setAll(out, to -> logSum(plus(logs, column(logMatrix, to))));
    return out;
  }

  static double[] backward(double[] logs, double[][] logMatrix) {
    return Arrays.stream(logMatrix).mapToDouble(row -> logSum(plus(logs, row))).toArray();
  }

  static double[] maxForward(double[] logs, double[][] logMatrix) {
    double[] out = new double[logs.length];
    Arrays.setAll(out, to -> max(plus(logs, column(logMatrix, to))));
    return out;
  }

  static double[] column(double[][] matrix, int index) {
    double[] column = new double[matrix.length];
    Arrays.setAll(column, row -> matrix[row][index]);
    return column;
  }

  static double[] plus(double[] a, double[] b) {
    double[] sum = new double[a.length];
    Arrays.setAll(sum, i -> a[i] + b[i]);
    return sum;
  }

  static double max(double[] values) {
    double max = NEVER;
    for (double value : values) {
      max = Math.max(max, value);
    }
    return max;
  }

  static double logSum(double[] logs) {
    double max = max(logs);
    double sum = 0;
    for (double log : logs) {
      sum += log == NEVER ? 0 : Math.exp(log - max);
    }
    return max + Math.log(sum);
  }

  static double[] normalised(double[] logs) {
    double total = logSum(logs);
    return Arrays.stream(logs).map(log -> log - total).toArray();
  }

  static double[] log(double[] values) {
    return Arrays.stream(values).map(Math::log).toArray();
  }

  static double[][] log(double[][] rows) {
    return Arrays.stream(rows).map(Reference::log).toArray(double[][]::new);
  }

  /** The library's promise: 1e-9, relative beyond 1 in size, and true zeros kept exactly. */
  static void assertLog(double actual, double expected, Object what) {
    if (!agree(actual, expected)) {
      fail("%s is %s; expected %s", what, actual, expected);
    }
  }

  static void assertLogs(double[] actual, double[] expected, Object what) {
    for (int i = 0; i < expected.length; i++) {
      if (!agree(actual[i], expected[i])) {
        fail("%s, state %d is %s; expected %s", what, i, actual[i], expected[i]);
      }
    }
  }

  private static boolean agree(double actual, double expected) {
    return expected == NEVER
        ? actual == NEVER
        : Math.abs(actual - expected) <= 1e-9 * Math.max(1, Math.abs(expected));
  }

  static void assertBelief(Belief<?> actual, double[] logs, Object what) {
    assertLogs(actual.logProbabilities(), logs, what);
    assertLogs(actual.probabilities(), Arrays.stream(logs).map(Math::exp).toArray(), what);
  }

  void assertMatches(BayesFilter<?, ?, ?> filter, Object what) {
    assertBelief(filter.belief(), logBelief, what);
    assertLog(filter.logEvidence(), logEvidence, what + ", evidence");
    assertLog(filter.logLikelihood(), logLikelihood, what + ", log-likelihood");
    assertLog(logBelief[filter.indexed().mostLikely()], max(logBelief), what + ", most likely");
  }

  /**
   * Returns, for each step, the log joint of its state and all observations. A null move is none.
   */
  static double[][] smooth(double[] logPrior, double[][][] moves, double[][] logLikelihoods) {
    double[][] joint = filter(logPrior, moves, logLikelihoods);
    double[] future = new double[logPrior.length];
    for (int t = joint.length - 1; t >= 0; t--) {
      joint[t] = plus(joint[t], future);
      future = t == 0 ? future : backward(plus(future, logLikelihoods[t]), moves[t]);
    }
    return joint;
  }

  /** Returns, for each step, the log joint of its state and the observations up to it. */
  static double[][] filter(double[] logPrior, double[][][] moves, double[][] logLikelihoods) {
    double[][] joint = new double[moves.length][];
    double[] logs = normalised(logPrior);
    for (int t = 0; t < moves.length; t++) {
      logs = plus(moves[t] == null ? logs : forward(logs, moves[t]), logLikelihoods[t]);
      joint[t] = logs;
    }
    return joint;
  }
}

package io.github.bayesfilter.engine;

import io.github.bayesfilter.internal.LogSum;

/** A dense transition with entries too small for a double, which it keeps as logarithms. */
final class LogRung extends Transition {
  private final Transition rounded;
  private final double[][] logs;

  LogRung(Transition rounded, double[][] logs) {
    super(logs.length);
    this.rounded = rounded;
    this.logs = logs;
  }

  @Override
  public double probability(int from, int to) {
    return rounded.probability(from, to);
  }

  @Override
  public int successors(int from, int[] states, double[] probabilities) {
    return rounded.successors(from, states, probabilities);
  }

  @Override
  public int predecessors(int to, int[] states, double[] probabilities) {
    return rounded.predecessors(to, states, probabilities);
  }

  @Override
  protected void multiplyForward(double[] in, double[] out, Workspace workspace) {
    rounded.multiplyForward(in, out, workspace);
  }

  @Override
  protected void multiplyBackward(double[] in, double[] out, Workspace workspace) {
    rounded.multiplyBackward(in, out, workspace);
  }

  @Override
  void multiplyWithCare(boolean forward, Weights in, Weights out, Workspace workspace) {
    double[] inLogs = Loading.relativeLogs(in, workspace.probabilities());
    double[] result = out.values;
    multiply(forward, in.values, result, workspace);
    for (int i = 0; i < size(); i++) {
      boolean safe = result[i] >= Weights.SAFE;
      result[i] = safe ? Math.log(result[i]) : Double.NEGATIVE_INFINITY;
      for (int k = 0; k < size() && !safe; k++) {
        result[i] = LogSum.of(result[i], inLogs[k] + (forward ? logs[k][i] : logs[i][k]));
      }
    }
    out.setLogs(result);
    out.shift += in.shift;
    out.logScale += in.logScale;
  }
}

package io.github.bayesfilter.benchmarks.peers;

import java.util.Arrays;
import java.util.function.DoubleSupplier;

/**
 * The loop that a user writes around a library's matrix-vector product.
 *
 * @param predict sets {@code predicted} from {@code belief}
 */
record PlainFilter(
    double[] belief, double[] predicted, Runnable predict, double[][] likelihoods, int[] symbols)
    implements DoubleSupplier {
  @Override
  public double getAsDouble() {
    Arrays.fill(belief, 1.0 / belief.length);
    double logLikelihood = 0;
    for (int symbol : symbols) {
      predict.run();
      double[] likelihood = likelihoods[symbol];
      double sum = 0;
      for (int i = 0; i < belief.length; i++) {
        belief[i] = predicted[i] * likelihood[i];
        sum += belief[i];
      }
      double eta = 1 / sum;
      for (int i = 0; i < belief.length; i++) {
        belief[i] *= eta;
      }
      logLikelihood += Math.log(sum);
    }
    return logLikelihood;
  }
}

package io.github.bayesfilter.particle;

import io.github.bayesfilter.internal.Limits;
import io.github.bayesfilter.internal.kernel.Kernel;
import java.util.Arrays;

/** The weights of particles, as logarithms and as plain numbers, with the largest 1. */
final class ParticleWeights {
  final double[] logs;
  final double[] plain;
  double total;
  double effectiveSize;

  ParticleWeights(int count) {
    logs = Limits.doubles(count, "the particles' weights");
    plain = Limits.doubles(count, "the particles' weights");
    equalise();
  }

  void equalise() {
    Arrays.fill(logs, 0);
    Arrays.fill(plain, 1);
    total = logs.length;
    effectiveSize = logs.length;
  }

  /** Derives all else from the logarithms, given the largest of them, which must be finite. */
  void settle(double largest) {
    for (int i = 0; i < logs.length; i++) {
      logs[i] -= largest;
    }
    System.arraycopy(logs, 0, plain, 0, logs.length);
    Kernel.ACTIVE.exp(plain, 0, plain.length);
    double sum = 0;
    double squares = 0;
    for (double weight : plain) {
      sum += weight;
      squares += weight * weight;
    }
    total = sum;
    effectiveSize = sum * sum / squares;
  }
}

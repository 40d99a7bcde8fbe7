package io.github.bayesfilter.particle;

import java.util.random.RandomGenerator;

/**
 * How particles are drawn again in proportion to their weights. Both ways cut the total weight into
 * equal strata and draw once from each, so a particle's mean number of copies is its share.
 */
public enum Resampling {
  /** One random offset serves all strata, which adds the least noise. */
  SYSTEMATIC,
  /** Each stratum has its own random offset. */
  STRATIFIED;

  /** Writes the first {@code draws} ancestors, in ascending order. A weight of 0 is never drawn. */
  void draw(double[] weights, double total, int[] ancestors, int draws, RandomGenerator random) {
    int last = weights.length - 1;
    while (weights[last] == 0) {
      last--;
    }
    double offset = random.nextDouble();
    double stratum = total / draws;
    int ancestor = 0;
    double reached = weights[0];
    for (int k = 0; k < draws; k++) {
      double point = (k + offset) * stratum;
      while (reached <= point && ancestor < last) {
        reached += weights[++ancestor];
      }
      ancestors[k] = ancestor;
      offset = this == STRATIFIED ? random.nextDouble() : offset;
    }
  }
}

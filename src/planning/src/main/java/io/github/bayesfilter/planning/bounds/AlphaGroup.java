package io.github.bayesfilter.planning.bounds;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Alpha vectors over the same few states.
 *
 * @param states in ascending order
 * @param elsewhere the value in all other states, which is the least that any plan gets
 * @param alphas at least one
 */
public record AlphaGroup(int[] states, double elsewhere, List<Alpha> alphas) {
  /**
   * The best vector at a belief.
   *
   * @param action its action
   * @param value its mean
   */
  public record Choice(int action, double value) {}

  /** Returns the group of vectors that have a value for every state. */
  public static AlphaGroup overAll(List<Alpha> alphas) {
    return new AlphaGroup(IntStream.range(0, alphas.getFirst().values.length).toArray(), 0, alphas);
  }

  /** Returns the best vector at a belief over all states. */
  public Choice best(double[] belief) {
    Point inside = new Point(states.length);
    double mass = 0;
    for (int i = 0; i < states.length; i++) {
      inside.add(i, belief[states[i]]);
      mass += belief[states[i]];
    }
    Alpha best = alphas.getFirst();
    double value = inside.dot(best.values);
    for (int k = 1; k < alphas.size() && mass > 0; k++) {
      double own = inside.dot(alphas.get(k).values);
      best = own > value ? alphas.get(k) : best;
      value = Math.max(own, value);
    }
    return new Choice(best.action, value + (mass > 1 - 1e-12 ? 0 : (1 - mass) * elsewhere));
  }

  /** Returns a vector's value in every state. */
  public double[] spread(Alpha alpha, int size) {
    double[] values = new double[size];
    Arrays.fill(values, elsewhere);
    for (int i = 0; i < states.length; i++) {
      values[states[i]] = alpha.values[i];
    }
    return values;
  }
}

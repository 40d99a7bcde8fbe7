package io.github.bayesfilter.engine;

import io.github.bayesfilter.internal.Checks;
import java.util.Arrays;

/**
 * The numbers of {@link Weights}, for storage. Weight i is {@code values[i] * 2^exponents[i]}.
 *
 * @param values one for each state
 * @param exponents empty if all are 0; otherwise values are in [1, 2), or 0 with any exponent
 * @param total the sum of the weights, as it was rounded
 * @param floor without exponents, a lower bound on the values that are not zero
 */
public record Exact(double[] values, double[] exponents, double total, double floor) {
  /**
   * Copies the numbers that decide all of a vector's later results, without its common factor.
   *
   * @param values takes the values, and has an entry for each state
   */
  public static Exact of(Weights weights, double[] values) {
    Checks.requireLength(values.length, weights.size, "The values", "state");
    boolean wide = weights.isWide();
    System.arraycopy(wide ? weights.mantissas : weights.values, 0, values, 0, values.length);
    double[] exponents = wide ? Arrays.copyOf(weights.exponents, values.length) : Weights.EMPTY;
    return new Exact(values, exponents, weights.total, weights.floor);
  }

  /**
   * Sets a vector to these numbers, and returns it.
   *
   * @throws IllegalArgumentException if they are of another size, or do not fit together
   */
  public Weights copyInto(Weights weights) {
    Checks.requireLength(values.length, weights.size, "The stored belief", "state");
    weights.dropFactor().positive = false;
    if (exponents.length == 0) {
      System.arraycopy(values, 0, weights.values, 0, values.length);
      double sum = 0;
      boolean bounded = floor >= Weights.SAFE;
      for (double value : values) {
        bounded &= value >= floor / 2 || value == 0;
        sum += value;
      }
      require(bounded && Math.abs(sum - total) <= 1e-6 * total);
      weights.floor = floor;
    } else {
      copyWide(weights);
    }
    require(total > 0 && total <= 2.0 * values.length);
    weights.total = total;
    return weights;
  }

  private void copyWide(Weights weights) {
    Checks.requireLength(exponents.length, weights.size, "The stored exponents", "state");
    weights.prepareWide();
    for (int i = 0; i < values.length; i++) {
      require(
          values[i] == 0
              || (values[i] >= 1
                  && values[i] < 2
                  && exponents[i] <= 0
                  && exponents[i] == Math.rint(exponents[i])));
      weights.mantissas[i] = values[i];
      weights.exponents[i] = values[i] == 0 ? Wide.NONE : exponents[i];
    }
    weights.settle();
    require(weights.shift == 0 && Math.abs(weights.total - total) <= 1e-6 * total);
  }

  private static void require(boolean sound) {
    if (!sound) {
      throw new IllegalArgumentException(
          "The stored belief is damaged: its numbers do not fit together");
    }
  }
}

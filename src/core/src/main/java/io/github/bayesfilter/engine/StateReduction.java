package io.github.bayesfilter.engine;

import io.github.bayesfilter.internal.Limits;

/**
 * The stationary distribution by the state reduction of Grassmann, Taksar and Heyman. It never
 * subtracts, and it runs on wide numbers, so the smallest probabilities are as accurate as the
 * largest. The time is cubic in the number of states for a dense chain.
 */
public final class StateReduction {
  private final int size;
  private final double[][] mantissas;
  private final double[][] exponents;

  /** Copies the matrix, with the root and state 0 swapped. */
  private StateReduction(Transition transition, int root) {
    size = transition.size();
    Limits.requireMemory(16L * size * size, "a stationary distribution");
    mantissas = new double[size][size];
    exponents = new double[size][size];
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < size; j++) {
        double p = transition.probability(swap(i, root), swap(j, root));
        Wide.storeAny(p, mantissas[i], exponents[i], j);
      }
    }
  }

  /** Returns the stationary distribution of a chain in which every state leads to the root. */
  public static Weights stationary(Transition transition, int root) {
    StateReduction reduction = new StateReduction(transition, root);
    for (int k = reduction.size - 1; k > 0; k--) {
      reduction.remove(k);
    }
    return reduction.substitute(root);
  }

  private static int swap(int state, int root) {
    return state == root ? 0 : state == 0 ? root : state;
  }

  /** Sends every path through state k straight to where it next enters a lower state. */
  private void remove(int k) {
    // The diagonal is not needed, so it collects the probability of leaving.
    Wide.store(0, 0, mantissas[k], exponents[k], k);
    int first = k;
    for (int j = k - 1; j >= 0; j--) {
      Wide.add(mantissas[k][j], exponents[k][j], mantissas[k], exponents[k], k);
      first = mantissas[k][j] > 0 ? j : first;
    }
    for (int i = 0; i < k; i++) {
      if (mantissas[i][k] > 0) {
        double m = mantissas[i][k] / mantissas[k][k];
        double e = exponents[i][k] - exponents[k][k];
        Wide.store(m, e, mantissas[i], exponents[i], k);
        for (int j = first; j < k; j++) {
          Wide.add(m * mantissas[k][j], e + exponents[k][j], mantissas[i], exponents[i], j);
        }
      }
    }
  }

  private Weights substitute(int root) {
    Weights result = new Weights(size);
    result.prepareWide();
    Wide.store(1, 0, result.mantissas, result.exponents, root);
    for (int k = 1; k < size; k++) {
      for (int i = 0; i < k; i++) {
        Wide.add(
            result.mantissas[swap(i, root)] * mantissas[i][k],
            result.exponents[swap(i, root)] + exponents[i][k],
            result.mantissas,
            result.exponents,
            swap(k, root));
      }
    }
    result.settle();
    return result;
  }
}

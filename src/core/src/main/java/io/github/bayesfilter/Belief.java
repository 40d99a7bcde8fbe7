package io.github.bayesfilter;

import io.github.bayesfilter.engine.BadWeightException;
import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.internal.LogSum;
import io.github.bayesfilter.internal.kernel.Doubles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * An immutable probability distribution b over a state space. It keeps probabilities far below the
 * range of a double: {@link #probability} may round them to 0, and {@link #logProbability} never
 * does. A method that is given a state outside the space throws {@link IllegalArgumentException}.
 *
 * @param <S> the type of states
 */
public final class Belief<S> {
  private static final int SHOWN = 8;
  private static final double LN2 = Math.log(2);

  private final StateSpace<S> states;
  private final Weights weights;

  /** Takes over the weights. */
  Belief(StateSpace<S> states, Weights weights) {
    if (weights.isZero()) {
      throw new IllegalArgumentException("Belief: every weight is zero; expected one above zero");
    }
    this.states = states;
    this.weights = weights.freeze();
  }

  /** Returns the belief in which all states are equally likely. */
  public static <S> Belief<S> uniform(StateSpace<S> states) {
    Weights weights = new Weights(states.size());
    Arrays.fill(weights.buffer(), 0, states.size(), 1);
    return new Belief<>(states, weights.set(weights.buffer()));
  }

  /** Returns the belief that is certain of one state. */
  public static <S> Belief<S> certain(StateSpace<S> states, S state) {
    Weights weights = new Weights(states.size());
    weights.buffer()[states.indexOf(state)] = 1;
    return new Belief<>(states, weights.set(weights.buffer()));
  }

  /**
   * Returns the belief with these probabilities, in the order of the space.
   *
   * @throws IllegalArgumentException unless there is one for each state, none is negative or NaN,
   *     and their sum is within 1e-5 of 1
   */
  public static <S> Belief<S> of(StateSpace<S> states, double... probabilities) {
    Checks.requireLength(probabilities.length, states.size(), "Belief", "state");
    double sum = Checks.sumOfWeights(probabilities, states.size(), () -> "Belief", states::get);
    if (!Checks.isOne(sum)) {
      throw Checks.badSum("Belief", sum);
    }
    return fromWeights(states, probabilities);
  }

  /**
   * Returns the belief in proportion to weights of any scale.
   *
   * @throws IllegalArgumentException unless there is one for each state, all are finite and not
   *     negative, and one is above zero
   */
  public static <S> Belief<S> fromWeights(StateSpace<S> states, double... weights) {
    Checks.requireLength(weights.length, states.size(), "Belief", "state");
    try {
      return new Belief<>(states, new Weights(states.size()).set(weights));
    } catch (BadWeightException e) {
      throw e.in("Belief", states.get(e.index()));
    }
  }

  /**
   * Returns the belief in proportion to a copy of the result of bulk operations.
   *
   * @throws IllegalArgumentException if the size is wrong or all weights are zero
   */
  public static <S> Belief<S> fromWeights(StateSpace<S> states, Weights weights) {
    Checks.requireLength(weights.size(), states.size(), "Belief", "state");
    return new Belief<>(states, weights.copy());
  }

  /**
   * Returns the belief in proportion to {@code exp(logWeights[i])}.
   *
   * @throws IllegalArgumentException unless there is one for each state, none is NaN or positive
   *     infinity, and one is finite
   */
  public static <S> Belief<S> fromLogWeights(StateSpace<S> states, double... logWeights) {
    Checks.requireLength(logWeights.length, states.size(), "Belief", "state");
    try {
      return new Belief<>(states, new Weights(states.size()).setLogs(logWeights));
    } catch (BadWeightException e) {
      throw e.in("Belief", states.get(e.index()));
    }
  }

  /** Returns the state space. */
  public StateSpace<S> states() {
    return states;
  }

  /** Returns this belief by index, frozen, for bulk operations. Its scale is arbitrary. */
  public Weights weights() {
    return weights;
  }

  /** Returns b(state). */
  public double probability(S state) {
    return weights.probability(states.indexOf(state));
  }

  /** Returns ln b(state), which is negative infinity only for an impossible state. */
  public double logProbability(S state) {
    return weights.logProbability(states.indexOf(state));
  }

  /** Returns the total probability of the states that pass a test. */
  public double probabilityThat(Predicate<? super S> event) {
    return Math.min(1, expectation(state -> event.test(state) ? 1 : 0));
  }

  /** Returns a new array of the probabilities, in the order of the space. */
  public double[] probabilities() {
    double[] probabilities = new double[states.size()];
    weights.copyProbabilities(probabilities);
    return probabilities;
  }

  /** Returns a new array of the probabilities' natural logarithms, in the order of the space. */
  public double[] logProbabilities() {
    double[] logs = new double[states.size()];
    Arrays.setAll(logs, weights::logProbability);
    return logs;
  }

  /** Returns the most likely state; of equally likely ones, the first. */
  public S mostLikely() {
    return states.get(weights.mostLikely());
  }

  /**
   * Returns the {@code k} most likely states, or all if there are fewer, the most likely first.
   *
   * @throws IllegalArgumentException if {@code k} is negative
   */
  public List<S> top(int k) {
    Checks.requireNotNegative(k, "k");
    Comparator<Integer> worstFirst =
        (i, j) -> weights.compare(i, j) != 0 ? weights.compare(i, j) : Integer.compare(j, i);
    PriorityQueue<Integer> best = new PriorityQueue<>(worstFirst);
    int kept = Math.min(k, states.size());
    for (int i = 0; i < kept; i++) {
      best.add(i);
    }
    int worst = kept == 0 ? 0 : best.element();
    for (int i = kept; i < states.size() && k > 0; i++) {
      if (weights.compare(i, worst) > 0) {
        best.remove();
        best.add(i);
        worst = best.element();
      }
    }
    return best.stream().sorted(worstFirst.reversed()).map(states::get).toList();
  }

  /** Returns the entropy {@code -sum b ln b}, in nats. */
  public double entropy() {
    double entropy = 0;
    for (int i = 0; i < states.size(); i++) {
      entropy += Doubles.entropy(weights.probability(i));
    }
    return entropy;
  }

  /** Returns {@code -log2 b(trueState)}, in bits; infinity if that state is impossible. */
  public double crossEntropyBits(S trueState) {
    return 0 - logProbability(trueState) / LN2;
  }

  /**
   * Returns {@code -sum q log2 b} against a true distribution q, in bits; infinity if b rules out a
   * state that q allows.
   *
   * @throws IllegalArgumentException if the state spaces differ
   */
  public double crossEntropyBits(Belief<S> truth) {
    return (truth.klDivergence(this) + truth.entropy()) / LN2;
  }

  /**
   * Returns the Kullback-Leibler divergence {@code sum b ln(b / other)}, in nats; infinity if the
   * other belief rules out a state that this one allows.
   *
   * @throws IllegalArgumentException if the state spaces differ
   */
  public double klDivergence(Belief<S> other) {
    other.states.requireSame(states, "The other belief");
    double divergence = 0;
    for (int i = 0; i < states.size(); i++) {
      double log = weights.logProbability(i);
      if (log > Double.NEGATIVE_INFINITY) {
        double otherLog = other.weights.logProbability(i);
        if (otherLog == Double.NEGATIVE_INFINITY) {
          return Double.POSITIVE_INFINITY;
        }
        divergence += weights.probability(i) * (log - otherLog);
      }
    }
    return Math.max(0, divergence);
  }

  /**
   * Returns {@code sum b(x) f(x)}. The function is not called where b rounds to 0.
   *
   * @throws IllegalArgumentException if the function returns NaN or an infinity
   */
  public double expectation(ToDoubleFunction<? super S> f) {
    double sum = 0;
    for (int i = 0; i < states.size(); i++) {
      double p = weights.probability(i);
      if (p > 0) {
        S state = states.get(i);
        sum += p * Checks.finiteAt(f.applyAsDouble(state), state);
      }
    }
    return sum;
  }

  /** Returns the distribution of a function of the state, over its values as they first occur. */
  public <T> Belief<T> marginal(Function<? super S, ? extends T> part) {
    Map<T, Double> sums = new LinkedHashMap<>();
    for (int i = 0; i < states.size(); i++) {
      sums.merge(part.apply(states.get(i)), weights.logProbability(i), LogSum::of);
    }
    return fromLogWeights(
        StateSpace.of(new ArrayList<>(sums.keySet())),
        sums.values().stream().mapToDouble(Double::doubleValue).toArray());
  }

  /** Draws a state, in time proportional to the number of states. */
  public S sample(RandomGenerator random) {
    return states.get(weights.sample(random));
  }

  /** Returns the same distribution over a space that has the same states in any order. */
  Belief<S> over(StateSpace<S> space) {
    if (space.equals(states)) {
      return this;
    }
    if (space.size() != states.size() || !space.asList().stream().allMatch(states::contains)) {
      throw new IllegalArgumentException(
          "The belief is over the states " + states + "; expected " + space);
    }
    return fromLogWeights(
        space, space.asList().stream().mapToDouble(this::logProbability).toArray());
  }

  /** Two beliefs are equal if their spaces are, and each probability has the same logarithm. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Belief<?> that
        && states.equals(that.states)
        && Arrays.equals(logProbabilities(), that.logProbabilities());
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(logProbabilities());
  }

  /** Lists the states with their probabilities; of more than eight, the eight most likely. */
  @Override
  public String toString() {
    boolean cut = states.size() > SHOWN;
    StringJoiner text =
        new StringJoiner(", ", "{", cut ? ", ... " + states.size() + " in all}" : "}");
    for (S state : cut ? top(SHOWN) : states) {
      text.add(state + "=" + format(logProbability(state)));
    }
    return text.toString();
  }

  private static String format(double log) {
    if (log == Double.NEGATIVE_INFINITY) {
      return "0";
    }
    return log < -700
        ? String.format(Locale.ROOT, "exp(%.6g)", log)
        : String.format(Locale.ROOT, "%.4g", Math.exp(log));
  }
}

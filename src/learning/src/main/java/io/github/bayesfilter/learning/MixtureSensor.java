package io.github.bayesfilter.learning;

import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.internal.LogSum;
import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A mixture in each state: {@code p(z | x) = sum of weight[x][k] p_k(z | x)}. With {@link
 * GaussianSensor} components it is a Gaussian mixture. Components that start alike stay alike, so
 * give different ones, or let the learner {@linkplain Learner#restarts restart}.
 *
 * @param <S> the type of states
 * @param <Z> the type of observations
 * @param <C> the type of the components
 */
public final class MixtureSensor<S, Z, C extends LearnableSensor<S, Z, C>>
    implements LearnableSensor<S, Z, MixtureSensor<S, Z, C>> {
  private final List<C> components;

  /** Which component speaks, as a sensor of its index. */
  private final CategoricalSensor<S, Integer> choice;

  private MixtureSensor(List<C> components, CategoricalSensor<S, Integer> choice) {
    this.components = components;
    this.choice = choice;
  }

  /**
   * Returns the mixture with {@code weights[state][component]}, whose rows sum to 1.
   *
   * @throws IllegalArgumentException for a bad row, no component, or components over other states
   */
  public static <S, Z, C extends LearnableSensor<S, Z, C>> MixtureSensor<S, Z, C> of(
      List<C> components, double[][] weights) {
    return new MixtureSensor<>(
        List.copyOf(components),
        CategoricalSensor.of(statesOf(components), indices(components), weights));
  }

  /** Returns the mixture with equal weights. */
  public static <S, Z, C extends LearnableSensor<S, Z, C>> MixtureSensor<S, Z, C> of(
      List<C> components) {
    return new MixtureSensor<>(
        List.copyOf(components),
        CategoricalSensor.uniform(statesOf(components), indices(components)));
  }

  private static <S> StateSpace<S> statesOf(List<? extends LearnableSensor<S, ?, ?>> components) {
    Checks.requirePositive(components.size(), "The number of components");
    StateSpace<S> states = components.getFirst().states();
    components.forEach(component -> component.requireStates(states));
    return states;
  }

  private static List<Integer> indices(List<?> components) {
    return StateSpace.range(components.size()).asList();
  }

  /** Returns the components. */
  public List<C> components() {
    return components;
  }

  /** Returns the weight of each component in a state. */
  public double[] weights(S state) {
    return IntStream.range(0, components.size())
        .mapToDouble(k -> choice.likelihood(state, k))
        .toArray();
  }

  @Override
  public StateSpace<S> states() {
    return choice.states();
  }

  @Override
  public double logLikelihood(S state, Z observation) {
    double log = Double.NEGATIVE_INFINITY;
    for (int k = 0; k < components.size(); k++) {
      log =
          LogSum.of(
              log,
              choice.logLikelihood(state, k) + components.get(k).logLikelihood(state, observation));
    }
    return log;
  }

  @Override
  public Weights likelihoods(StateSpace<S> states, Z observation, Weights scratch) {
    joint(0, observation, scratch);
    for (int k = 1; k < components.size(); k++) {
      scratch.add(joint(k, observation, scratch.spare()));
    }
    return scratch;
  }

  private Weights joint(int k, Z observation, Weights into) {
    return into.setProduct(
        components.get(k).likelihoods(states(), observation, into),
        choice.likelihoods(states(), k, into));
  }

  @Override
  public Z sample(S state, RandomGenerator random) {
    return components.get(choice.sample(state, random)).sample(state, random);
  }

  @Override
  public long parameters() {
    return choice.parameters() + components.stream().mapToLong(LearnableSensor::parameters).sum();
  }

  @Override
  public double logPrior(double pseudocount) {
    return choice.logPrior(pseudocount)
        + components.stream().mapToDouble(c -> c.logPrior(pseudocount)).sum();
  }

  @Override
  public MixtureSensor<S, Z, C> boundedFor(Consumer<Consumer<Z>> data) {
    return new MixtureSensor<>(components.stream().map(c -> c.boundedFor(data)).toList(), choice);
  }

  @Override
  public MixtureSensor<S, Z, C> scatteredOver(List<Z> sample, RandomGenerator random) {
    return new MixtureSensor<>(
        components.stream().map(c -> c.scatteredOver(sample, random)).toList(), choice);
  }

  @Override
  public Tally<Z, MixtureSensor<S, Z, C>> tally() {
    return new Split();
  }

  /**
   * Splits each state's weight between the components, by how well they explain the observation.
   */
  private final class Split implements Tally<Z, MixtureSensor<S, Z, C>> {
    private final Tally<Integer, CategoricalSensor<S, Integer>> choices = choice.tally();
    private final List<Tally<Z, C>> parts =
        components.stream().map(LearnableSensor::tally).toList();
    private final Weights whole = new Weights(states().size());
    private final Weights part = new Weights(states().size());
    private final double[] shares = new double[states().size()];

    @Override
    public void add(Z observation, double[] weights) {
      likelihoods(states(), observation, whole);
      for (int k = 0; k < parts.size(); k++) {
        joint(k, observation, part).copyRatios(whole, shares);
        for (int i = 0; i < shares.length; i++) {
          shares[i] *= weights[i];
        }
        choices.add(k, shares);
        parts.get(k).add(observation, shares);
      }
    }

    @Override
    public List<double[]> sums() {
      return Stream.concat(choices.sums().stream(), parts.stream().flatMap(p -> p.sums().stream()))
          .toList();
    }

    @Override
    public MixtureSensor<S, Z, C> fit(double pseudocount) {
      return new MixtureSensor<>(
          parts.stream().map(p -> p.fit(pseudocount)).toList(), choices.fit(pseudocount));
    }
  }

  @Override
  public String toString() {
    return "MixtureSensor of " + components + " by " + choice;
  }
}

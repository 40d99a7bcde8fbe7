package io.github.bayesfilter.learning;

import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.engine.Weights;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Several sensors that each read a part of one observation, and are independent given the state.
 * Where a part is null, its sensor saw nothing.
 *
 * @param <S> the type of states
 * @param <R> the type of whole observations
 */
public final class ProductSensor<S, R> implements LearnableSensor<S, R, ProductSensor<S, R>> {
  private final List<Part<S, R, ?>> parts;
  private final MeasurementModel<S, R> joined;
  private final @Nullable Function<List<Object>, R> assemble;

  private record Part<S, R, Z>(
      Function<? super R, ? extends @Nullable Z> reader,
      LearnableSensor<S, Z, ?> sensor,
      boolean held) {
    Part<S, R, Z> with(LearnableSensor<S, Z, ?> other) {
      return new Part<>(reader, other, held);
    }

    List<Z> read(List<R> sample) {
      return Views.of(
          IntStream.range(0, sample.size())
              .filter(k -> reader.apply(sample.get(k)) != null)
              .<Supplier<Z>>mapToObj(k -> () -> Objects.requireNonNull(reader.apply(sample.get(k))))
              .toList());
    }

    Part<S, R, Z> boundedFor(Consumer<Consumer<R>> data) {
      return held
          ? this
          : with(
              sensor.boundedFor(consumer ->
                  data.accept(
                      whole -> Optional.<Z>ofNullable(reader.apply(whole)).ifPresent(consumer))));
    }

    Part<S, R, Z> scatteredOver(List<R> sample, long seed) {
      return held ? this : with(sensor.scatteredOver(read(sample), new SplittableRandom(seed)));
    }

    PartTally<S, R, Z> tally() {
      return new PartTally<>(this, sensor.tally());
    }
  }

  private record PartTally<S, R, Z>(
      Part<S, R, Z> part, Tally<Z, ? extends LearnableSensor<S, Z, ?>> tally) {
    void add(R whole, double[] weights) {
      Z observation = part.reader.apply(whole);
      if (observation != null && !part.held) {
        tally.add(observation, weights);
      }
    }

    Part<S, R, ?> fit(double pseudocount) {
      return part.held ? part : part.with(tally.fit(pseudocount));
    }
  }

  private ProductSensor(List<Part<S, R, ?>> parts, @Nullable Function<List<Object>, R> assemble) {
    this.parts = parts;
    this.assemble = assemble;
    joined = parts.stream().map(ProductSensor::reading).reduce(MeasurementModel::and).orElseThrow();
    joined.requireStates(parts.getFirst().sensor.states());
  }

  private static <S, R, Z> MeasurementModel<S, R> reading(Part<S, R, Z> part) {
    return part.sensor.reading(part.reader);
  }

  /** Returns the product of one sensor, to which {@link #and} adds others. */
  public static <S, R, Z> ProductSensor<S, R> of(
      Function<? super R, ? extends @Nullable Z> part, LearnableSensor<S, Z, ?> sensor) {
    return new ProductSensor<>(List.of(new Part<S, R, Z>(part, sensor, false)), null);
  }

  /**
   * Returns this product with one more sensor.
   *
   * @throws IllegalArgumentException if it is over other states
   */
  public <Z> ProductSensor<S, R> and(
      Function<? super R, ? extends @Nullable Z> part, LearnableSensor<S, Z, ?> sensor) {
    return plus(new Part<>(part, sensor, false));
  }

  /** Like {@link #and}, for a sensor that learning leaves alone. */
  public <Z> ProductSensor<S, R> andHeld(
      Function<? super R, ? extends @Nullable Z> part, LearnableSensor<S, Z, ?> sensor) {
    return plus(new Part<>(part, sensor, true));
  }

  private <Z> ProductSensor<S, R> plus(Part<S, R, Z> part) {
    List<Part<S, R, ?>> more = new ArrayList<>(parts);
    more.add(part);
    return new ProductSensor<>(more, assemble);
  }

  /**
   * Returns this product with a way to make a whole from its parts, which lets it {@link #sample}.
   */
  public ProductSensor<S, R> assembledBy(Function<List<Object>, R> whole) {
    return new ProductSensor<>(parts, whole);
  }

  /** Returns the sensors in the order in which they were added, each of the class it had then. */
  public List<LearnableSensor<S, ?, ?>> sensors() {
    return parts.stream().<LearnableSensor<S, ?, ?>>map(part -> part.sensor).toList();
  }

  @Override
  public StateSpace<S> states() {
    return parts.getFirst().sensor.states();
  }

  @Override
  public double logLikelihood(S state, R observation) {
    return joined.logLikelihood(state, observation);
  }

  @Override
  public Weights likelihoods(StateSpace<S> states, R observation, Weights scratch) {
    return joined.likelihoods(states, observation, scratch);
  }

  @Override
  public R sample(S state, RandomGenerator random) {
    if (assemble == null) {
      throw new UnsupportedOperationException(
          "A product draws observations only after assembledBy");
    }
    return assemble.apply(
        parts.stream().<Object>map(part -> part.sensor.sample(state, random)).toList());
  }

  @Override
  public long parameters() {
    return parts.stream().mapToLong(part -> part.held ? 0 : part.sensor.parameters()).sum();
  }

  @Override
  public double logPrior(double pseudocount) {
    return parts.stream()
        .mapToDouble(part -> part.held ? 0 : part.sensor.logPrior(pseudocount))
        .sum();
  }

  @Override
  public ProductSensor<S, R> boundedFor(Consumer<Consumer<R>> data) {
    return new ProductSensor<>(
        parts.stream().<Part<S, R, ?>>map(part -> part.boundedFor(data)).toList(), assemble);
  }

  @Override
  public ProductSensor<S, R> scatteredOver(List<R> sample, RandomGenerator random) {
    // With one seed, a state's sensors lean to the same observations.
    long seed = random.nextLong();
    return new ProductSensor<>(
        parts.stream().<Part<S, R, ?>>map(part -> part.scatteredOver(sample, seed)).toList(),
        assemble);
  }

  @Override
  public Tally<R, ProductSensor<S, R>> tally() {
    List<PartTally<S, R, ?>> tallies = parts.stream().<PartTally<S, R, ?>>map(Part::tally).toList();
    return new Tally<>() {
      @Override
      public void add(R observation, double[] weights) {
        for (int k = 0; k < tallies.size(); k++) {
          tallies.get(k).add(observation, weights);
        }
      }

      @Override
      public List<double[]> sums() {
        return tallies.stream().flatMap(part -> part.tally.sums().stream()).toList();
      }

      @Override
      public ProductSensor<S, R> fit(double pseudocount) {
        return new ProductSensor<>(
            tallies.stream().<Part<S, R, ?>>map(part -> part.fit(pseudocount)).toList(), assemble);
      }
    };
  }

  @Override
  public String toString() {
    return "ProductSensor of " + sensors();
  }
}

package io.github.bayesfilter.benchmarks;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.TransitionModel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Filtering at random times, about one jump apart, beside an ordinary step of the same size. */
final class RatesProblem implements Problem {
  private final double[][] rates;
  private final Readings readings;
  private final Double[] times;

  RatesProblem(int size) {
    SplittableRandom random = new SplittableRandom(size);
    rates = Inputs.rows(random, size, size);
    readings = Readings.random(size, 10_000, random);
    times = Stream.generate(random::nextExponential).limit(10_000).toArray(Double[]::new);
  }

  @Override
  public long units() {
    return times.length;
  }

  @Override
  public Map<String, double[]> arrays() {
    return Map.of();
  }

  @Override
  public Map<String, Supplier<DoubleSupplier>> ours() {
    StateSpace<Integer> states = StateSpace.range(rates.length);
    Map<String, Supplier<DoubleSupplier>> ways = new LinkedHashMap<>();
    ways.put(
        "update",
        () ->
            readings.filter(
                Belief.uniform(states),
                TransitionModel.fromRates(states, (from, to) -> rates[from][to]),
                step -> times[step]));
    ways.put(
        Work.ORDINARY_STEP,
        () ->
            readings.filter(Belief.uniform(states), TransitionModel.of(states, List.of(0), rates)));
    return ways;
  }
}

package io.github.bayesfilter.benchmarks;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.HmmFilter;
import io.github.bayesfilter.MarkovChain;
import io.github.bayesfilter.StateSpace;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/** What users do around the steps: building a dense table, or querying a belief. */
final class ChoreProblem implements Problem {
  private final boolean building;
  private final double[][] rows;
  private final StateSpace<Integer> states;

  ChoreProblem(int size, boolean building) {
    this.building = building;
    rows = Inputs.rows(new SplittableRandom(size), building ? size : 1, size);
    states = StateSpace.range(size);
  }

  @Override
  public long units() {
    return (long) rows.length * states.size();
  }

  @Override
  public Map<String, Supplier<DoubleSupplier>> ours() {
    if (building) {
      return Map.of("of", () -> () -> MarkovChain.of(states, rows).probability(0, 1));
    }
    var filter =
        HmmFilter.<Integer, Integer>of(
            Belief.of(states, rows[0]),
            MarkovChain.fromSuccessors(states, (from, to) -> to.accept(from, 1)),
            (state, z) -> 1);
    return Map.of(
        "queries",
        () ->
            () -> {
              Belief<Integer> belief = filter.belief();
              return belief.entropy()
                  + belief.mostLikely()
                  + belief.top(5).get(4)
                  + belief.expectation(state -> state);
            });
  }

  @Override
  public Map<String, double[]> arrays() {
    return Map.of("rows", Inputs.flatten(rows));
  }
}

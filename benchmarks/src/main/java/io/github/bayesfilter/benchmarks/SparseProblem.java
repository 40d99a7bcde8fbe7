package io.github.bayesfilter.benchmarks;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.TransitionModel;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Filtering under five random successors for each state. The answer is the log-likelihood. */
public final class SparseProblem implements Problem {
  /** The successors of a state. */
  public static final int FAN = 5;

  /** The successors of each state in turn. */
  public final int[] targets;

  /** Their probabilities. */
  public final double[] probabilities;

  /** What is observed. */
  public final Readings readings;

  private final int size;
  private final double floor;

  /** With a floor, that share of each row is spread evenly, and the model is a tabulated lambda. */
  SparseProblem(int size, double floor) {
    this.size = size;
    this.floor = floor;
    SplittableRandom random = new SplittableRandom(size);
    targets = new int[FAN * size];
    probabilities = new double[targets.length];
    for (int from = 0; from < size; from++) {
      // A ring through all states keeps each of them possible.
      int next = (from + 1) % size;
      int[] row =
          IntStream.concat(IntStream.of(next), random.ints(0, size))
              .distinct()
              .limit(FAN)
              .toArray();
      System.arraycopy(row, 0, targets, FAN * from, FAN);
      System.arraycopy(Inputs.distribution(random, 0, FAN), 0, probabilities, FAN * from, FAN);
    }
    readings = Readings.random(size, Math.max(20, 10_000_000 / size), random);
  }

  @Override
  public long units() {
    return (long) size * readings.symbols().length;
  }

  /** Returns whether the table has a uniform floor. */
  public boolean floored() {
    return floor > 0;
  }

  @Override
  public Map<String, double[]> arrays() {
    return readings.with(
        Map.of(
            "targets",
            Inputs.doubles(targets),
            "probabilities",
            probabilities,
            "floor",
            new double[] {floor}));
  }

  @Override
  public Map<String, Supplier<DoubleSupplier>> ours() {
    StateSpace<Integer> states = StateSpace.range(size);
    List<Integer> actions = List.of(0);
    return Map.of(
        "update",
        () ->
            readings.filter(
                Belief.uniform(states),
                floored()
                    ? TransitionModel.tabulate(
                        states, actions, (from, action, to) -> entry(from, to))
                    : TransitionModel.fromSuccessors(states, actions, this::list)));
  }

  private void list(int from, int action, ObjDoubleConsumer<Integer> to) {
    for (int k = FAN * from; k < FAN * from + FAN; k++) {
      to.accept(targets[k], probabilities[k]);
    }
  }

  private double entry(int from, int to) {
    double p = 0;
    for (int k = FAN * from; k < FAN * from + FAN; k++) {
      p += targets[k] == to ? probabilities[k] : 0;
    }
    return (1 - floor) * p + floor / size;
  }
}

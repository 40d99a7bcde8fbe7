package io.github.bayesfilter.benchmarks;

import io.github.bayesfilter.BayesFilter;
import io.github.bayesfilter.Belief;
import io.github.bayesfilter.HiddenModel;
import io.github.bayesfilter.IndexedFilter;
import io.github.bayesfilter.MarkovChain;
import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.Sequence;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.TransitionModel;
import io.github.bayesfilter.engine.Forward;
import io.github.bayesfilter.engine.LogProduct;
import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.engine.Workspace;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ForkJoinPool;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/** Filtering a sequence of symbols under a dense table. The answer is the log-likelihood. */
public final class DenseProblem implements Problem {
  /** What is special about a problem. */
  enum Kind {
    /** Every entry is above zero. */
    POSITIVE,
    /** The same, timed with two threads and with one. */
    THREADED,
    /** States only move on, so the beliefs of those left behind fall far below 1e-308. */
    LEFT_TO_RIGHT,
    /** Every entry is above zero, and it is timed through {@link OtherWays}. */
    VARIED
  }

  private enum Action {
    STEP
  }

  private enum Symbol {
    A,
    B,
    C,
    D,
    E,
    F,
    G,
    H
  }

  /** The transition matrix. */
  public final double[][] transitions;

  /** The probability of each symbol in each state. */
  public final double[][] emissions;

  /** The symbols, each of which follows a transition from a uniform prior. */
  public final int[] symbols;

  private final Kind kind;
  private final StateSpace<Integer> states;

  DenseProblem(int size, Kind kind) {
    this.kind = kind;
    states = StateSpace.range(size);
    SplittableRandom random = new SplittableRandom(size);
    boolean onward = kind == Kind.LEFT_TO_RIGHT;
    transitions = new double[size][];
    Arrays.setAll(transitions, from -> Inputs.distribution(random, onward ? from : 0, size));
    emissions = Inputs.rows(random, size, Symbol.values().length);
    long steps =
        Math.max(
            onward ? 5_000 : 20,
            (onward || kind == Kind.VARIED ? 5_000_000L : 200_000_000L) / size / size);
    symbols = random.ints(Math.min(100_000, steps), 0, Symbol.values().length).toArray();
  }

  @Override
  public long units() {
    return symbols.length;
  }

  /** Returns whether beliefs fall below the range of a double, where scaling loses them. */
  public boolean underflows() {
    return kind == Kind.LEFT_TO_RIGHT;
  }

  /** Returns the distribution at the first symbol, where libraries without actions start. */
  public double[] firstPrediction() {
    double[] start = new double[transitions.length];
    for (double[] row : transitions) {
      Arrays.setAll(start, to -> start[to] + row[to] / row.length);
    }
    return start;
  }

  @Override
  public Map<String, double[]> arrays() {
    return Map.of(
        "start", firstPrediction(),
        "transitions", Inputs.flatten(transitions),
        "emissions", Inputs.flatten(emissions),
        "symbols", Inputs.doubles(symbols));
  }

  @Override
  public Map<String, Supplier<DoubleSupplier>> ours() {
    if (kind == Kind.VARIED) {
      return new OtherWays(this).all();
    }
    Map<String, Supplier<DoubleSupplier>> ways = new LinkedHashMap<>();
    ways.put("update", () -> typed(kind == Kind.THREADED ? 2 : 1));
    if (kind == Kind.THREADED) {
      ways.put(Work.ONE_THREAD, () -> typed(1));
    } else if (kind == Kind.POSITIVE) {
      ways.put("indexed", this::indexed);
      ways.put("kernel", this::kernel);
      if (states.size() <= 32) {
        ways.put("sequence", this::sequence);
      }
      if (states.size() >= 128) {
        ways.put(
            Work.PLAIN_READ, () -> new PlainRead(states.size() * states.size(), symbols.length));
      }
    }
    return ways;
  }

  private TransitionModel<Integer, Action> motion() {
    return TransitionModel.of(states, List.of(Action.STEP), transitions);
  }

  private MeasurementModel<Integer, Symbol> sensor() {
    return MeasurementModel.of(states, List.of(Symbol.values()), emissions);
  }

  private DoubleSupplier typed(int threads) {
    var filter = BayesFilter.of(Belief.uniform(states), motion(), sensor());
    filter.useExecutor(new ForkJoinPool(1), threads);
    Symbol[] sequence =
        Arrays.stream(symbols).mapToObj(z -> Symbol.values()[z]).toArray(Symbol[]::new);
    return () -> {
      filter.reset();
      for (Symbol symbol : sequence) {
        filter.update(Action.STEP, symbol);
      }
      return filter.logLikelihood();
    };
  }

  private DoubleSupplier indexed() {
    var filter = BayesFilter.of(Belief.uniform(states), motion(), sensor());
    IndexedFilter view = filter.indexed();
    return () -> {
      filter.reset();
      for (int symbol : symbols) {
        view.update(0, symbol);
      }
      return filter.logLikelihood();
    };
  }

  private DoubleSupplier sequence() {
    var model =
        HiddenModel.of(
            Belief.of(states, firstPrediction()), MarkovChain.of(states, transitions), sensor());
    var sequence = Sequence.of(Arrays.stream(symbols).mapToObj(z -> Symbol.values()[z]).toList());
    return () -> model.logLikelihood(sequence);
  }

  private DoubleSupplier kernel() {
    Transition transition = motion().bind(states).of(Action.STEP);
    MeasurementModel<Integer, Symbol> sensor = sensor();
    Weights[] columns =
        Arrays.stream(Symbol.values())
            .map(z -> sensor.likelihoods(states, z, new Weights(states.size())))
            .toArray(Weights[]::new);
    Weights prior = Belief.uniform(states).weights();
    Forward forward = new Forward(prior, new Workspace(states.size()));
    return () -> {
      forward.restart(prior, new LogProduct());
      for (int symbol : symbols) {
        forward.update(transition, columns[symbol]);
      }
      return forward.logLikelihood().log();
    };
  }
}

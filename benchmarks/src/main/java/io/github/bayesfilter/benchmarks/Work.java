package io.github.bayesfilter.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A kind of work, with the sizes that it is timed at and the goals for them. */
enum Work {
  DENSE(
      size -> new DenseProblem(size, DenseProblem.Kind.POSITIVE),
      new double[][] {
        {2, 2.5, 2.5},
        {3, 2.5, 2},
        {5, 2.5, 2},
        {8, 3, 2},
        {13, 2.5, 1.3},
        {32, 2.5, 1.3},
        {50, 1.5, 0.9},
        {128, 1.5, 0.9},
        {200, 1.5, 0.9},
        {512, 1.5, 1},
        {777, 1.15, 1},
        {1024, 1.15, 1},
        {4096, 1.1, 1}
      }),
  WAYS(
      size -> new DenseProblem(size, DenseProblem.Kind.VARIED),
      new double[][] {{3, 0, 0}, {21, 0, 0}, {70, 0, 0}}),
  BUILD(size -> new ChoreProblem(size, true), new double[][] {{50, 0, 0}, {1000, 0, 0}}),
  QUERY(size -> new ChoreProblem(size, false), new double[][] {{50, 0, 0}, {1e5, 0, 0}}),
  THREADS(
      size -> new DenseProblem(size, DenseProblem.Kind.THREADED),
      new double[][] {{1024, 1.7, 0.85}, {4096, 1.7, 0.85}}),
  TINY(
      size -> new DenseProblem(size, DenseProblem.Kind.LEFT_TO_RIGHT),
      new double[][] {{8, 5, 2.5}, {32, 5, 2.5}, {128, 5, 2.5}}),
  SPARSE(
      size -> new SparseProblem(size, 0),
      new double[][] {{1e4, 1.3, 0.65}, {1e5, 1.3, 0.65}, {1e6, 1.3, 0.65}}),
  FLOOR(size -> new SparseProblem(size, 0.01), new double[][] {{1e3, 0, 0}, {1e4, 0, 0}}),
  RATES(RatesProblem::new, new double[][] {{4, 0, 0}, {32, 0, 0}, {128, 0, 0}}),
  LINE(size -> new GridProblem(false, size), new double[][] {{1e4, 2, 1}}),
  GRID(axes -> grid(axes, false), new double[][] {{2, 4, 2}, {3, 4, 2}}),
  TINY_GRID(axes -> grid(axes, true), new double[][] {{2, 1, 0.5}, {3, 1, 0.5}}),
  BANK(
      size -> new BankProblem(size, 1),
      new double[][] {{2, 3, 1.5}, {8, 2, 1}, {32, 1.2, 0.6}, {128, 0.9, 0.45}, {512, 0.9, 0.45}}),
  MIXED_BANK(size -> new BankProblem(size, 4), new double[][] {{2, 0, 0}, {32, 0, 0}}),
  PARTICLES(ParticleProblem::new, new double[][] {{1e3, 3, 1.5}, {1e6, 3, 1.5}}),
  SMOOTH(
      size -> new SequenceProblem(size, SequenceProblem.Task.SMOOTH, false),
      halved(4, 6, 10, 10, 15)),
  VITERBI(
      size -> new SequenceProblem(size, SequenceProblem.Task.DECODE, false),
      halved(4, 4, 5, 10, 15)),
  EM(
      size -> new SequenceProblem(size, SequenceProblem.Task.LEARN, false),
      halved(4, 6, 10, 10, 15)),
  GAUSSIAN_SMOOTH(
      size -> new SequenceProblem(size, SequenceProblem.Task.SMOOTH, true), halved(0, 0, 0)),
  GAUSSIAN_VITERBI(
      size -> new SequenceProblem(size, SequenceProblem.Task.DECODE, true), halved(0, 0, 0)),
  GAUSSIAN_EM(size -> new SequenceProblem(size, SequenceProblem.Task.LEARN, true), halved(0, 0, 0)),
  POMCP(PomcpProblem::new, new double[][] {{1024, 2, 1}, {65_536, 2, 1}}),
  FLINK(
      size -> new FlinkProblem(size),
      new double[][] {{2, 0.7, 0.7}, {8, 0.7, 0.7}, {32, 0.7, 0.7}});

  /** A yardstick that stands in for the peers. */
  static final String ORDINARY_STEP = "ordinary step";

  /** The way that, where a problem has it, stands in for the peers. */
  static final String ONE_THREAD = "one thread";

  /** The way that is a yardstick, and so has no answer to check. */
  static final String PLAIN_READ = "plain read";

  /** A yardstick that stands in for the peers. */
  static final String NO_FILTER = "no filter";

  /** One size of a kind of work. A goal is the best peer's time over ours, or 0 for none. */
  record Case(Work work, int size, double vectorGoal, double portableGoal) {
    String name() {
      return work.label() + "/" + size;
    }
  }

  @SuppressWarnings("ImmutableEnumChecker")
  private final IntFunction<Problem> problems;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<Case> cases = new ArrayList<>();

  Work(IntFunction<Problem> problems, double[][] sizesAndGoals) {
    this.problems = problems;
    for (double[] row : sizesAndGoals) {
      cases.add(new Case(this, (int) row[0], row[1], row[2]));
    }
  }

  /** The goals at 2, 8, 32 states and so on, of which the portable path has half. */
  private static double[][] halved(double... goals) {
    return IntStream.range(0, goals.length)
        .mapToObj(k -> new double[] {2 << (2 * k), goals[k], goals[k] / 2})
        .toArray(double[][]::new);
  }

  private static Problem grid(int axes, boolean peaked) {
    return axes == 2 ? new GridProblem(peaked, 1000, 1000) : new GridProblem(peaked, 36, 200, 200);
  }

  static boolean standsInForPeers(String way) {
    return List.of(ONE_THREAD, ORDINARY_STEP, NO_FILTER).contains(way);
  }

  static boolean hasAnswer(String way) {
    return !way.equals(PLAIN_READ) && !way.equals(ORDINARY_STEP);
  }

  String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  Problem problem(int size) {
    return problems.apply(size);
  }

  List<Case> cases() {
    return cases;
  }
}

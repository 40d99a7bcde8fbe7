package io.github.bayesfilter.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;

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
  THREADS(
      size -> new DenseProblem(size, DenseProblem.Kind.THREADED),
      new double[][] {{1024, 1.7, 0.85}, {4096, 1.7, 0.85}}),
  TINY(
      size -> new DenseProblem(size, DenseProblem.Kind.LEFT_TO_RIGHT),
      new double[][] {{8, 5, 2.5}, {32, 5, 2.5}, {128, 5, 2.5}});

  /** The way that, where a problem has it, stands in for the peers. */
  static final String ONE_THREAD = "one thread";

  /** The way that is a yardstick, and so has no answer to check. */
  static final String PLAIN_READ = "plain read";

  /** One size of a kind of work. A goal is the best peer's time over ours. */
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

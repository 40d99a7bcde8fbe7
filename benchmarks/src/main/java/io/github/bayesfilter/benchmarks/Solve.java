package io.github.bayesfilter.benchmarks;

import io.github.bayesfilter.KernelPath;
import java.util.HashMap;
import java.util.Objects;
import java.util.function.DoubleSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The one JMH benchmark: a contender solves a problem, in a JVM of its own. */
@State(Scope.Thread)
public class Solve {
  @Param("DENSE")
  String work;

  @Param("32")
  int size;

  @Param("update")
  String contender;

  @Param("false")
  boolean vector;

  @Param("NaN")
  double answer;

  private DoubleSupplier run;

  @Setup
  public void setUp() {
    if (KernelPath.current().vector() != vector) {
      throw new IllegalStateException("The wrong kernel path: " + KernelPath.current());
    }
    Problem problem = Work.valueOf(work).problem(size);
    var contenders = new HashMap<>(problem.ours());
    contenders.putAll(Peers.load().solving(problem));
    run = Objects.requireNonNull(contenders.get(contender), contender).get();
    if (!Double.isNaN(answer) && Work.hasAnswer(contender)) {
      requireSame(contender, run.getAsDouble(), answer, problem.tolerance());
    }
  }

  static void requireSame(String contender, double actual, double expected, double tolerance) {
    if (!(Math.abs(actual - expected) <= tolerance * Math.abs(expected))) {
      throw new IllegalStateException(contender + " gives " + actual + "; expected " + expected);
    }
  }

  @Benchmark
  public double solve() {
    return run.getAsDouble();
  }
}

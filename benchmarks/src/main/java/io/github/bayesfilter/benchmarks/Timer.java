package io.github.bayesfilter.benchmarks;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Times the contenders of one case, as median nanoseconds for a unit of work. */
final class Timer {
  private final Work.Case timed;
  private final Problem problem;
  private final int forks;
  private final boolean cold;
  private final double answer;

  Timer(Work.Case timed, Problem problem, int forks, boolean cold) {
    this.cold = cold;
    this.timed = timed;
    this.problem = problem;
    this.forks = forks;
    answer = problem.ours().values().iterator().next().get().getAsDouble();
  }

  /** Nanoseconds, and bytes allocated, for a unit of work. */
  record Cost(double nanos, double bytes) {}

  Cost java(String contender, boolean vector) throws RunnerException {
    var options =
        new OptionsBuilder()
            .include(Solve.class.getName())
            .param("work", timed.work().name())
            .param("size", String.valueOf(timed.size()))
            .param("contender", contender)
            .param("vector", String.valueOf(vector))
            .param("answer", String.valueOf(cold ? Double.NaN : answer))
            .jvmArgsAppend(
                vector ? "--add-modules=jdk.incubator.vector" : "-Dportable",
                "-Dslf4j.internal.verbosity=ERROR")
            .mode(cold ? Mode.SingleShotTime : Mode.AverageTime)
            .timeUnit(TimeUnit.NANOSECONDS)
            .forks(forks)
            .addProfiler(GCProfiler.class)
            .warmupIterations(cold ? 0 : 5)
            .warmupTime(TimeValue.milliseconds(200))
            .measurementIterations(cold ? 1 : 5)
            .measurementTime(TimeValue.milliseconds(100))
            .shouldFailOnError(true);
    // The forked JVMs' own warnings stay out of the table.
    var messages = OutputFormatFactory.createFormatInstance(System.err, VerboseMode.SILENT);
    RunResult result = new Runner(options.build(), messages).runSingle();
    Result<?> bytes =
        Objects.requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm"));
    return new Cost(
        result.getPrimaryResult().getStatistics().getPercentile(50) / problem.units(),
        bytes.getStatistics().getPercentile(50) / problem.units());
  }

  /** Hands the input to the script, which prints a line of name, nanoseconds and answer a peer. */
  Map<String, Double> python(Path interpreter) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("bayes-filter");
    try (var script = Timer.class.getResourceAsStream("/peers.py")) {
      Files.copy(script, folder.resolve("peers.py"));
      for (var array : problem.arrays().entrySet()) {
        ByteBuffer bytes = ByteBuffer.allocate(8 * array.getValue().length);
        bytes.asDoubleBuffer().put(array.getValue());
        Files.write(folder.resolve(array.getKey() + ".f8"), bytes.array());
      }
      String program = folder.resolve("peers.py").toString();
      Process process =
          new ProcessBuilder(interpreter.toString(), program, timed.work().label())
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      List<String> lines = process.inputReader().lines().toList();
      if (process.waitFor() != 0) {
        throw new IOException("The Python peers failed on " + timed.name());
      }
      Map<String, Double> times = new LinkedHashMap<>();
      for (String line : lines) {
        String[] fields = line.split("\t", -1);
        Solve.requireSame(fields[0], Double.parseDouble(fields[2]), answer, problem.tolerance());
        times.put(fields[0], Double.parseDouble(fields[1]) / problem.units());
      }
      return times;
    } finally {
      try (Stream<Path> files = Files.list(folder)) {
        for (Path file : files.toList()) {
          Files.delete(file);
        }
      }
      Files.delete(folder);
    }
  }
}

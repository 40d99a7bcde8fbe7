package io.github.bayesfilter.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints a table of each case, our time, the best peer, the ratio and the goal. */
@Command(
    name = "benchmarks",
    description = "Times bayes-filter beside its peers, in nanoseconds for a unit of work.")
public final class Compare implements Callable<Integer> {
  private static final String ROW = "| %-22s | %-8s | %10s | %5s | %-24s | %6s | %-11s | %s |%n";

  @Parameters(
      arity = "0..1",
      defaultValue = ".*",
      paramLabel = "CASES",
      description = "A regular expression for whole names, such as dense/32 or 'dense/.*'.")
  Pattern filter;

  @Option(names = "--python", description = "The Python of benchmarks/environment.yml.")
  @Nullable Path python;

  @Option(names = "--forks", defaultValue = "2", description = "JVMs for each contender.")
  int forks;

  @Option(names = "--ours", description = "Time only our main way: no peers, no other ways.")
  boolean oursOnly;

  @Option(names = "--cold", description = "Time the first run in each JVM, with no warming up.")
  boolean cold;

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  Compare() {}

  /** Runs the comparison. */
  public static void main(String[] args) {
    System.exit(new CommandLine(new Compare()).execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException, RunnerException {
    List<Work.Case> all = Arrays.stream(Work.values()).flatMap(w -> w.cases().stream()).toList();
    List<Work.Case> cases = all.stream().filter(c -> filter.matcher(c.name()).matches()).toList();
    if (cases.isEmpty()) {
      System.err.println("No such case; they are " + all.stream().map(Work.Case::name).toList());
      return 2;
    }
    System.out.println("Java " + Runtime.version());
    System.out.printf(
        ROW, "Case", "Path", "Ours, ns", "Bytes", "Best peer, ns", "Ratio", "Goal", "Also, ns");
    System.out.printf(ROW, "---", "---", "--:", "--:", "---", "--:", "---", "---");
    for (Work.Case timed : cases) {
      try {
        compare(timed);
      } catch (NoClassDefFoundError e) {
        System.out.println(timed.name() + " is skipped: the class path lacks " + e.getMessage());
      }
    }
    return 0;
  }

  private void compare(Work.Case timed) throws IOException, InterruptedException, RunnerException {
    Problem problem = timed.work().problem(timed.size());
    Timer timer = new Timer(timed, problem, forks, cold);
    List<String> ways = new ArrayList<>(problem.ours().keySet());
    Map<String, Double> peers = new LinkedHashMap<>(problem.recordedPeers());
    if (!oursOnly && peers.isEmpty() && ways.stream().noneMatch(Work::standsInForPeers)) {
      for (String peer : Peers.load().solving(problem).keySet()) {
        peers.put(peer, timer.java(peer, true).nanos());
      }
      if (python != null) {
        peers.putAll(timer.python(python));
      }
    }
    for (boolean vector : new boolean[] {true, false}) {
      Timer.Cost ours = timer.java(ways.getFirst(), vector);
      Map<String, Double> others = new LinkedHashMap<>();
      for (String way : ways.subList(1, oursOnly ? 1 : ways.size())) {
        (Work.standsInForPeers(way) ? peers : others).put(way, timer.java(way, vector).nanos());
      }
      if (vector && peers.size() > 1) {
        others.putAll(peers);
      }
      print(timed, vector, ours, peers, others);
    }
  }

  private static void print(
      Work.Case timed,
      boolean vector,
      Timer.Cost ours,
      Map<String, Double> peers,
      Map<String, Double> others) {
    var best = peers.entrySet().stream().min(Map.Entry.comparingByValue());
    double ratio = best.map(peer -> peer.getValue() / ours.nanos()).orElse(Double.NaN);
    double goal = vector ? timed.vectorGoal() : timed.portableGoal();
    System.out.printf(
        ROW,
        timed.name(),
        vector ? "vector" : "portable",
        number(ours.nanos()),
        String.format(Locale.ROOT, "%.0f", ours.bytes()),
        best.map(Compare::entry).orElse("none"),
        best.isEmpty() ? "" : String.format(Locale.ROOT, "%.2f", ratio),
        goal + (ratio < goal ? " missed" : ""),
        others.entrySet().stream().map(Compare::entry).collect(Collectors.joining("; "))
            + bandwidth(timed.size(), ours.nanos(), others.get(Work.PLAIN_READ)));
  }

  private static String bandwidth(int states, double ours, @Nullable Double plainRead) {
    double bytes = 8.0 * states * states;
    return plainRead == null
        ? ""
        : String.format(Locale.ROOT, "; GB/s %.0f against %.0f", bytes / ours, bytes / plainRead);
  }

  private static String entry(Map.Entry<String, Double> time) {
    return time.getKey() + " " + number(time.getValue());
  }

  private static String number(double nanos) {
    return String.format(Locale.ROOT, nanos < 10 ? "%.2f" : nanos < 100 ? "%.1f" : "%,.0f", nanos);
  }
}

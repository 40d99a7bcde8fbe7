package io.github.bayesfilter.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class MainTest {
  private static final Path DOOR = Path.of("../../samples/door.json");
  private static final String LOG = "action,observation\ndo-nothing,open\npush,open\n";

  @TempDir Path folder;

  private record Result(int code, String out, String err) {
    Result ok() {
      assertThat(code).as(err).isZero();
      return this;
    }

    List<String> column(String name) {
      List<List<String>> rows = out.lines().map(line -> List.of(line.split(",", -1))).toList();
      return rows.stream().skip(1).map(row -> row.get(rows.getFirst().indexOf(name))).toList();
    }

    double[] numbers(String name) {
      return column(name).stream().mapToDouble(Double::parseDouble).toArray();
    }
  }

  private static Result run(String input, Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    StringWriter err = new StringWriter();
    int code =
        Main.run(
            new Streams(
                new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
                out,
                new PrintWriter(err, true)),
            Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
    assertThat(err.toString()).doesNotContain("\tat ");
    return new Result(code, out.toString(StandardCharsets.UTF_8), err.toString());
  }

  private static Path data(String name) {
    assumeTrue(
        System.getProperty("bayesfilter.data") != null,
        "set bayesfilter.data to test on real data");
    return Path.of(System.getProperty("bayesfilter.data"), name);
  }

  private static Process start(String heap, Object... arguments) throws IOException {
    Stream<Object> java =
        Stream.of(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            heap,
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName());
    return new ProcessBuilder(
            Stream.concat(java, Stream.of(arguments)).map(String::valueOf).toList())
        .start();
  }

  @Test
  void theDoorWorld() {
    Result filtered = run(LOG, "filter", DOOR, "-").ok();
    assertThat(filtered.out)
        .startsWith("step,most_likely,entropy,log_likelihood,p_open,p_closed\n1,open,");
    assertThat(filtered.numbers("p_open"))
        .containsExactly(new double[] {.75, 57 / 58.0}, within(1e-15));
    assertThat(filtered.numbers("log_likelihood")[1]).isCloseTo(Math.log(.4 * .58), within(1e-15));
    assertThat(run(LOG, "smooth", DOOR, "-", "--top", 1).ok().numbers("p_1")[0])
        .isCloseTo(.45 / .58, within(1e-15));
    assertThat(run(LOG, "decode", DOOR, "-").ok().out).isEqualTo("step,state\n1,open\n2,open\n");
    assertThat(
            run(
                    "Door\r\n\r\nSeen; ACTION\r\n OPEN;\"Do-Nothing\"\r\n;\r\nopen;push",
                    "filter",
                    DOOR,
                    "-",
                    "--column",
                    "observation=seen")
                .ok()
                .out)
        .isEqualTo(filtered.out);
    assertThat(run("", "check", DOOR).ok().out).contains("states: 2 [open, closed]");
  }

  @Test
  void mistakesArePlacedAndEarlierRowsAreKept() throws IOException {
    Result unknown = run(LOG + "\npush,ajar\n", "filter", DOOR, "-");
    assertThat(unknown.code).isEqualTo(1);
    assertThat(unknown.err).contains("line 5, column observation: 'ajar' is unknown");
    assertThat(unknown.column("step")).containsExactly("1", "2");
    Path perfect =
        Files.writeString(
            folder.resolve("m.json"),
            Files.readString(DOOR).replace("0.6, 0.4", "1, 0").replace("0.2, 0.8]", "0, 1]"));
    for (String command : List.of("filter", "smooth", "decode")) {
      assertThat(run(LOG + "\npush,closed\n", command, perfect, "-").err)
          .contains("line 5, column observation", "impossible");
    }
    assertThat(run("", "filter", DOOR, "absent.csv").err).contains("absent.csv: no such file");
    assertThat(run("", "filter", DOOR).code).isEqualTo(2);
    assertThat(run(LOG, "filter", perfect, "-", "--checkpoint", perfect).err)
        .contains("would be overwritten");
    assertThat(run("").code).isEqualTo(2);
  }

  @Test
  void aResumedRunWritesWhatAnUnbrokenOneDoes() {
    String header = "action,observation\n";
    String first = "do-nothing,open\n".repeat(1000);
    String second = "do-nothing,closed\n".repeat(3000);
    Path saved = folder.resolve("saved.json");
    Result whole = run(header + first + second, "filter", DOOR, "-").ok();
    run(header + first + "push,ajar\n", "filter", DOOR, "-", "--checkpoint", saved);
    assertThat(whole.out)
        .endsWith(
            run(header + second, "filter", DOOR, "-", "--resume", saved)
                .ok()
                .out
                .split("\n", 2)[1]);
    assertThat(whole.numbers("log_likelihood")[3999]).isCloseTo(-2279.561714, within(1e-6));
  }

  @Test
  void simulatedLogsTeachTheirModelAndNamesStayText() throws IOException {
    Path truth = Path.of("../io/src/test/resources/model-1.json");
    Path model =
        Files.writeString(
            folder.resolve("m.json"),
            Files.readString(truth)
                .replace("\"=storm\" : [ 0.0, 1.0 ]\n  }", "\"=storm\" : [ 0.25, 0.75 ]\n  }"));
    String log = run("", "simulate", model, "--steps", 3000).ok().out;
    assertThat(log)
        .isEqualTo(run("", "simulate", model, "--steps", 3000).out)
        .contains(",'=storm\n")
        .doesNotContain(",=");
    Path learned = folder.resolve("learned.json");
    run(
            log,
            "learn",
            "-",
            "--categorical",
            "symbol",
            "--poisson",
            "count",
            "--gaussian",
            "x,y",
            "-o",
            learned)
        .ok();
    Result scored =
        run(log, "filter", learned, "-", "--plot", folder.resolve("p.png"), "--keep", "count").ok();
    assertThat(scored.numbers("accuracy")[2999]).isGreaterThan(.97);
    assertThat(scored.column("most_likely")).containsOnly("calm", "'=storm");
    assertThat(folder.resolve("p.png")).isNotEmptyFile();
    assertThat(run(log, "learn", "-", "--start", model, "--iterations", 3).ok().out)
        .contains("\"mixture\"");
    assertThat(run(run("", "simulate", DOOR).out, "learn", "-").ok().out)
        .contains("\"actions\" : [ \"do-nothing\", \"push\" ]");
  }

  @Test
  void realData() {
    Path model = folder.resolve("office.json");
    run(
            "",
            "learn",
            data("occupancy/datatraining.txt"),
            "--labels",
            "Occupancy",
            "--gaussian",
            "Light,CO2",
            "-o",
            model)
        .ok();
    assertThat(
            run(
                    "",
                    "filter",
                    model,
                    data("occupancy/datatest.txt"),
                    "--truth",
                    "Occupancy",
                    "--keep",
                    "date")
                .ok()
                .err)
        .contains("97.75%");
    assertThat(
            run(
                    "",
                    "learn",
                    data("earthquakes.csv"),
                    "--states",
                    2,
                    "--poisson",
                    "count",
                    "--plot",
                    folder.resolve("l.png"))
                .ok()
                .err)
        .contains("-341.87870");
    Path tiger = data("pomdp/tiger.95.pomdp");
    assertThat(
            run(
                    "",
                    "solve",
                    tiger,
                    "--policy",
                    folder.resolve("t.alpha"),
                    "--plot",
                    folder.resolve("b.png"))
                .ok()
                .out)
        .matches("lower: 19.371\\d*\nupper: 19.37\\d*\n");
    assertThat(run(run("", "simulate", tiger).ok().out, "smooth", tiger, "-").ok().column("step"))
        .hasSize(100);
  }

  @Test
  @Timeout(60)
  void answersEachLineOfALivePipe() throws Exception {
    Process process = start("-Xmx64m", "filter", DOOR, "-");
    try (Writer in = process.outputWriter()) {
      in.append("action,observation\r\n").flush();
      assertThat(process.inputReader().readLine()).startsWith("step,");
      for (int step = 1; step <= 3; step++) {
        in.append("push,open\r\n").flush();
        assertThat(process.inputReader().readLine()).startsWith(step + ",open,");
      }
    }
    assertThat(process.waitFor()).isZero();
  }

  @Test
  void streamsTenMillionRowsInASmallHeap() throws Exception {
    Process process =
        start("-Xmx64m", "filter", DOOR, "-", "--top", 1, "--plot", folder.resolve("long.png"));
    CompletableFuture<Long> rows =
        CompletableFuture.supplyAsync(() -> process.inputReader().lines().count());
    try (Writer in = process.outputWriter()) {
      in.write("action,observation\n");
      for (int row = 0; row < 10_000_000; row++) {
        in.write("push,open\n");
      }
    }
    assertThat(rows.get()).isEqualTo(10_000_001);
    assertThat(process.waitFor()).isZero();
  }

  @Test
  void namesThatDifferOnlyInLetterCaseAreNotMergedUnasked() {
    String log = "observation,state\nAA,x\nAa,x\n1.10,y\n1.1,y\n";
    assertThat(run(log, "learn", "-").err).contains("line 3", "--letter-case");
    assertThat(run(log, "learn", "-", "--letter-case", "keep").ok().out)
        .contains("[ \"1.1\", \"1.10\", \"AA\", \"Aa\" ]");
  }

  @Test
  @Timeout(60)
  void aSignalToStopLeavesWholeRowsAndTheirCheckpoint() throws Exception {
    Path log = Files.writeString(folder.resolve("long.csv"), LOG + "push,open\n".repeat(2_000_000));
    Process process =
        start("-Xmx64m", "filter", DOOR, log, "--checkpoint", folder.resolve("c.json"));
    String last = process.inputReader().readLine();
    process.toHandle().destroy();
    last = process.inputReader().lines().reduce(last, (earlier, later) -> later);
    process.waitFor();
    assertThat(last.split(",", -1)).hasSize(6);
    assertThat(folder.resolve("c.json"))
        .content()
        .contains("\"steps\" : " + last.split(",", -1)[0] + ",");
  }
}

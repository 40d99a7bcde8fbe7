package io.github.bayesfilter.examples.intent;

import io.github.bayesfilter.charts.Chart;
import io.github.bayesfilter.charts.Progress;
import io.github.bayesfilter.examples.common.Example;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Draws one episode of shared control, and compares robots over many. */
@Command(
    name = "intent",
    description = "Moves a grasper to the object that a person's key presses point to.")
public final class Intent extends Example {
  @Option(
      names = "--solver",
      split = ",",
      defaultValue = "pomcp,qmdp,pbvi,obey",
      description = "Any of ${DEFAULT-VALUE}; the first is drawn.")
  List<Robot.Kind> robots;

  @Option(
      names = "--person",
      split = ",",
      defaultValue = "softmax",
      description = "Any of softmax, consistent, legible, changing; the first is drawn.")
  List<Person> people;

  @Option(names = "--objects", defaultValue = "3", description = "From 2 to 20 (${DEFAULT-VALUE}).")
  int objects;

  @Option(
      names = "--goal",
      description =
          "The object that is wanted. By default the bowl is drawn, and the table takes each in turn.")
  @Nullable String goalName;

  @Option(
      names = "--episodes",
      defaultValue = "30",
      description = "For each row of the table (${DEFAULT-VALUE}).")
  int episodes;

  @Option(
      names = "--layouts",
      defaultValue = "1",
      description = "How many layouts those episodes share (${DEFAULT-VALUE}).")
  int layouts;

  @Option(
      names = "--seed",
      defaultValue = "1",
      description = "Of the layouts, the people and the search.")
  long seed;

  @Option(names = "--keys", description = "Press the keys yourself.")
  boolean realKeys;

  @Option(
      names = "--picture",
      paramLabel = "FILE.png",
      defaultValue = "intent.png",
      description = "Where to draw (${DEFAULT-VALUE}).")
  Path picture;

  private final Map<List<Object>, Function<RandomGenerator, Robot>> prepared = new HashMap<>();

  Intent() {}

  @Override
  protected void run() throws IOException {
    if (episodes < 1 || layouts < 1) {
      throw new IllegalArgumentException("--episodes and --layouts must be 1 or more");
    }
    SplittableRandom random = new SplittableRandom(seed);
    List<Scene> scenes =
        Stream.generate(() -> Scene.random(objects, random))
            .limit(Math.min(layouts, episodes))
            .toList();
    Scene scene = scenes.getFirst();
    int goal = goalName == null ? 0 : scene.names().indexOf(goalName.toLowerCase(Locale.ROOT));
    if (goal < 0) {
      throw new IllegalArgumentException(
          "There is no " + goalName + "; the objects are " + scene.names());
    }
    IntStream.range(0, objects)
        .forEach(k -> print("%s at %s", scene.names().get(k), scene.tops().get(k)));
    Episode shown =
        realKeys
            ? atTheKeys(scene)
            : simulate(scene, robots.getFirst(), people.getFirst(), goal, seed);
    print(
        "reached %s in %d steps",
        shown.reached() < 0 ? "nothing" : "the " + scene.names().get(shown.reached()),
        shown.steps());
    Chart.save(
        picture, shown.charts(realKeys && goalName == null ? shown.reached() : goal), 2, 480, 340);
    print("picture: %s", picture);
    if (!realKeys) {
      print(
          "%-6s %-10s %8s %6s %9s %11s %13s %9s",
          "robot",
          "person",
          "success",
          "steps",
          "of fewest",
          "until known",
          "off path, cm",
          "ms a move");
      people.forEach(person -> robots.forEach(robot -> compare(scenes, robot, person, goal)));
    }
  }

  private Robot robot(Scene scene, Robot.Kind kind, RandomGenerator random) {
    return prepared.computeIfAbsent(List.of(scene, kind), key -> kind.prepare(scene)).apply(random);
  }

  private Episode simulate(
      Scene scene, Robot.Kind kind, Person person, int goal, long episodeSeed) {
    SplittableRandom random = new SplittableRandom(episodeSeed);
    return Episode.run(
        scene,
        robot(scene, kind, random.split()),
        person.wanting(scene, goal, random),
        (at, belief) -> {});
  }

  private void compare(List<Scene> scenes, Robot.Kind robot, Person person, int chosenGoal) {
    double[] sums = new double[6];
    try (Progress progress = new Progress(robot + " " + person, episodes)) {
      SplittableRandom seeds = new SplittableRandom(seed);
      for (int k = 0; k < episodes; k++) {
        Scene scene = scenes.get(k % scenes.size());
        int goal =
            goalName == null ? (k / scenes.size() + k % scenes.size()) % objects : chosenGoal;
        long own = seeds.nextLong();
        Episode run = simulate(scene, robot, person, goal, own);
        double[] figures = {
          run.reached() == goal ? 100 : 0,
          run.steps(),
          (double) run.steps() / scene.fewestSteps(goal),
          run.stepsUntilKnown(goal),
          100 * run.distanceFrom(simulate(scene, Robot.Kind.OBEY, person, goal, own)),
          run.nanos() / 1e6 / run.steps()
        };
        Arrays.setAll(sums, i -> sums[i] + figures[i] / episodes);
        progress.step();
      }
    }
    print(
        "%-6s %-10s %7.1f%% %6.1f %9.3f %11.1f %13.1f %9.2f",
        robot.name().toLowerCase(Locale.ROOT),
        person.name().toLowerCase(Locale.ROOT),
        sums[0],
        sums[1],
        sums[2],
        sums[3],
        sums[4],
        sums[5]);
  }

  private Episode atTheKeys(Scene scene) throws IOException {
    Robot robot = robot(scene, robots.getFirst(), new SplittableRandom(seed));
    print(
        "a and d ask for less or more x, s and w y, f and r z; q ends. The robot takes them as hints. It is at %s",
        Scene.START);
    try (Terminal terminal = TerminalBuilder.builder().dumb(true).build()) {
      Attributes before = terminal.enterRawMode();
      try {
        return Episode.run(
            scene,
            robot,
            (at, step) -> read(terminal.reader()),
            (at, belief) ->
                print(
                    "%s: the %s, %.0f%%",
                    at,
                    scene.names().get(belief.mostLikely()),
                    100 * belief.probability(belief.mostLikely())));
      } finally {
        terminal.setAttributes(before);
      }
    }
  }

  private static @Nullable Move read(Reader keys) {
    try {
      for (int typed; (typed = keys.read()) >= 0 && Character.toLowerCase(typed) != 'q'; ) {
        for (Move move : Move.ALL) {
          if (move.key == Character.toLowerCase(typed)) {
            return move;
          }
        }
      }
      return null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package io.github.bayesfilter.examples.intent;

import io.github.bayesfilter.BayesFilter;
import io.github.bayesfilter.Belief;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.charts.Chart;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * One run from the start to an object, or until it is given up.
 *
 * @param path the grasper's places, the start included
 * @param beliefs the belief in each goal after each key
 * @param nanos the time that the robot took to choose its moves
 */
record Episode(Scene scene, List<Spot> path, List<Belief<Integer>> beliefs, long nanos) {
  private static final int MOST_STEPS = 1_000;
  private static final double KNOWN = 0.9;

  static Episode run(
      Scene scene, Robot robot, Person.Keys person, BiConsumer<Spot, Belief<Integer>> watcher) {
    BayesFilter<Integer, Spot, Move> filter = scene.filter();
    List<Spot> path = new ArrayList<>(List.of(Scene.START));
    List<Belief<Integer>> beliefs = new ArrayList<>();
    long nanos = 0;
    Spot at = Scene.START;
    for (Move key;
        scene.reached(at) < 0
            && beliefs.size() < MOST_STEPS
            && (key = person.press(at, beliefs.size())) != null; ) {
      long began = System.nanoTime();
      filter.update(at, key);
      Belief<Integer> belief = filter.belief();
      at = at.after(robot.move(at, key, belief), 1);
      nanos += System.nanoTime() - began;
      beliefs.add(belief);
      path.add(at);
      watcher.accept(at, belief);
    }
    return new Episode(scene, path, beliefs, nanos);
  }

  int steps() {
    return beliefs.size();
  }

  /** Returns the object that was reached, or -1. */
  int reached() {
    return scene.reached(path.get(steps()));
  }

  /** Returns after how many keys the belief in a goal stays above 0.9; all, if it never does. */
  int stepsUntilKnown(int goal) {
    int step = steps();
    while (step > 0 && beliefs.get(step - 1).probability(goal) > KNOWN) {
      step--;
    }
    return Math.min(steps(), step + 1);
  }

  /** Returns the mean distance from this path's places to the nearest of another's, in metres. */
  double distanceFrom(Episode other) {
    return path.stream()
        .mapToDouble(at -> other.path.stream().mapToDouble(at::metresTo).min().orElseThrow())
        .average()
        .orElseThrow();
  }

  /** The goal is -1 if nobody knows it. */
  List<Chart> charts(int goal) {
    double[] keys = IntStream.rangeClosed(1, steps()).asDoubleStream().toArray();
    Chart belief = new Chart("Belief in each goal", "key", "probability");
    Chart above = new Chart("Path from above", "x, cm", "y, cm");
    Chart side = new Chart("Path from the side", "y, cm", "z, cm");

    for (int object : StateSpace.range(scene.tops().size())) {
      String name = scene.names().get(object);
      List<Spot> top = List.of(scene.tops().get(object));
      above.points(name, along(top, Spot::x), along(top, Spot::y));
      side.points(name, along(top, Spot::y), along(top, Spot::z));
      belief.line(
          object == goal ? name + " (wanted)" : name,
          keys,
          along(beliefs, b -> b.probability(object)));
    }
    above.line("grasper", along(path, Spot::x), along(path, Spot::y));
    side.line("grasper", along(path, Spot::y), along(path, Spot::z));
    Chart doubt =
        new Chart("Uncertainty", "key", "bits")
            .line("entropy", keys, along(beliefs, b -> b.entropy() / Math.log(2)));
    if (goal >= 0) {
      doubt.line(
          "cross-entropy against the true goal",
          keys,
          along(beliefs, b -> b.crossEntropyBits(goal)));
    }
    return List.of(belief, doubt, above, side);
  }

  private static <T> double[] along(List<T> values, ToDoubleFunction<T> part) {
    return values.stream().mapToDouble(part).toArray();
  }
}

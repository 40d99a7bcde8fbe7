package io.github.bayesfilter.examples.intent;

import java.util.Comparator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The simulated people. */
enum Person {
  /** Presses keys as the robot's model says. */
  SOFTMAX,
  /** Always presses the key that gains most. */
  CONSISTENT,
  /** Of the keys that gain anything, presses the one that best tells the goal from the others. */
  LEGIBLE,
  /** Like the softmax, but wants another object for the first steps. */
  CHANGING;

  private static final int CHANGES_AT = 15;

  /** Presses a key at each step, or gives up with null. */
  @FunctionalInterface
  interface Keys {
    @Nullable Move press(Spot at, int step);
  }

  Keys wanting(Scene scene, int goal, RandomGenerator random) {
    Spot top = scene.tops().get(goal);
    return (at, step) ->
        switch (this) {
          case SOFTMAX -> scene.drawKey(at, goal, random);
          case CONSISTENT -> at.towards(top);
          case LEGIBLE ->
              Move.ALL.stream()
                  .filter(key -> at.gain(key, 1, top) > 0)
                  .max(
                      Comparator.comparingDouble(key ->
                          scene.keyChance(at, 1, goal, key)
                              / IntStream.range(0, scene.tops().size())
                                  .mapToDouble(other -> scene.keyChance(at, 1, other, key))
                                  .sum()))
                  .orElseThrow();
          case CHANGING ->
              scene.drawKey(
                  at, step < CHANGES_AT ? (goal + 1) % scene.tops().size() : goal, random);
        };
  }
}

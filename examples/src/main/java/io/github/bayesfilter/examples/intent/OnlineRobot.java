package io.github.bayesfilter.examples.intent;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.planning.Pomcp;
import io.github.bayesfilter.planning.Simulation;
import io.github.bayesfilter.planning.Tracker;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Plans each centimetre with POMCP. */
final class OnlineRobot implements Robot, Tracker<Situation, Move, Move> {
  private static final double NEAR = 0.06;

  private final Pomcp<Situation, Move, Move> planner;
  private Spot place = Scene.START;
  private Belief<Integer> belief;
  private @Nullable Move last;

  private record World(Scene scene) implements Simulation<Situation, Move, Move> {
    @Override
    public List<Move> actions() {
      return Move.ALL;
    }

    @Override
    public double discount() {
      return Scene.DISCOUNT;
    }

    @Override
    public Situation start(RandomGenerator random) {
      return new Situation(Scene.START, random.nextInt(scene.tops().size()));
    }

    @Override
    public Step<Situation, Move> step(Situation now, Move move, RandomGenerator random) {
      Spot next = now.at().after(move, 1);
      return new Step<>(
          new Situation(next, now.goal()),
          scene.drawKey(next, now.goal(), random),
          scene.reward(now.at(), move, 1, now.goal()),
          scene.reached(next) >= 0);
    }

    /** While a move brings every object closer and none is near, any other is a needless bet. */
    @Override
    public List<Move> legalActions(Situation now) {
      List<Move> safe =
          Move.ALL.stream()
              .filter(move ->
                  scene.tops().stream()
                      .allMatch(
                          top -> now.at().gain(move, 1, top) > 0 && now.at().metresTo(top) > NEAR))
              .toList();
      return safe.isEmpty() ? Move.ALL : safe;
    }

    /** Beyond the tree the grasper goes straight on, which needs no keys to be drawn. */
    double straightOn(Situation from, int steps) {
      Spot top = scene.tops().get(from.goal());
      Spot at = from.at();
      double total = 0;
      double weight = 1;
      for (int step = 0; step < steps && scene.reached(at) < 0; step++) {
        Move move = at.towards(top);
        total += weight * Math.max(0, scene.reward(at, move, 1, from.goal()));
        at = at.after(move, 1);
        weight *= Scene.DISCOUNT;
      }
      return total;
    }
  }

  OnlineRobot(Scene scene, RandomGenerator random) {
    World world = new World(scene);
    belief = scene.filter().belief();
    planner =
        Pomcp.of(world, this, random)
            .depth(100)
            .simulations(1_000)
            .exploration(0.03)
            .rollout((from, steps, _) -> world.straightOn(from, steps));
  }

  @Override
  public Move move(Spot at, Move key, Belief<Integer> goals) {
    place = at;
    belief = goals;
    if (last != null) {
      planner.observe(last, key);
    }
    last = planner.act();
    return last;
  }

  @Override
  public Situation sample(RandomGenerator random) {
    return new Situation(place, belief.sample(random));
  }

  @Override
  public void update(Move action, Move observation) {
    // The episode's own filter has taken the step, and its belief came with the key.
  }
}

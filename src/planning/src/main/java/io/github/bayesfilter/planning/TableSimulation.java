package io.github.bayesfilter.planning;

import io.github.bayesfilter.particle.SamplingModel;
import java.util.List;
import java.util.random.RandomGenerator;

/** Draws from the tables of a {@link Pomdp}. */
final class TableSimulation<S, A, Z> implements Simulation<S, A, Z> {
  private final Pomdp<S, A, Z> pomdp;
  private final SamplingModel<S, A> motion;
  private final double discount;

  TableSimulation(Pomdp<S, A, Z> pomdp, double discount) {
    this.pomdp = pomdp;
    this.discount = discount;
    motion = SamplingModel.of(pomdp.states(), pomdp.model().motion());
  }

  @Override
  public List<A> actions() {
    return pomdp.actions();
  }

  @Override
  public double discount() {
    return discount;
  }

  @Override
  public S start(RandomGenerator random) {
    return pomdp.model().prior().sample(random);
  }

  @Override
  public Step<S, Z> step(S state, A action, RandomGenerator random) {
    S next = motion.sample(state, action, random);
    return new Step<>(
        next,
        pomdp.model().sensor(action).sample(next, random),
        pomdp.reward(state, action),
        false);
  }

  @Override
  public boolean knows(Z observation) {
    return pomdp.observations().contains(observation);
  }

  @Override
  public boolean minimises() {
    return pomdp.minimises();
  }

  @Override
  public int horizon() {
    return pomdp.horizon().orElse(Integer.MAX_VALUE);
  }
}

package io.github.bayesfilter.planning;

import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.internal.Limits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A belief of equally weighted particles, which needs only a simulation: those whose simulated
 * observation is the real one are kept.
 *
 * <p>If none is, the belief recovers. It asks the user's {@link Recovery}; without one it runs new
 * particles through the episode, if that has at most 1,000 steps, and ignores an observation that
 * still none predicts.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 * @param <Z> the type of observations
 */
public final class ParticleTracker<S, A, Z> implements Tracker<S, A, Z> {
  private static final int TRIES = 100;
  private static final int REMEMBERED = 1_000;

  private final Simulation<S, A, Z> world;
  private final int count;
  private final RandomGenerator random;
  private final List<Map.Entry<A, Z>> history = new ArrayList<>();
  private @Nullable Recovery<S, A, Z> recovery;
  private List<S> particles;
  private long recoveries;

  /**
   * Makes states that fit a surprise.
   *
   * @param <S> the type of states
   * @param <A> the type of actions
   * @param <Z> the type of observations
   */
  @FunctionalInterface
  public interface Recovery<S, A, Z> {
    /** Draws a state after the action and the observation, given a particle from before them. */
    S sample(S before, A action, Z observation, RandomGenerator random);
  }

  private ParticleTracker(Simulation<S, A, Z> world, int count, RandomGenerator random) {
    this.world = world;
    this.count = count;
    this.random = random;
    particles = draw(() -> world.start(random));
  }

  /**
   * Draws this many first states.
   *
   * @throws IllegalArgumentException if the count is below 1 or does not fit the heap
   */
  public static <S, A, Z> ParticleTracker<S, A, Z> of(
      Simulation<S, A, Z> world, int count, RandomGenerator random) {
    Checks.requirePositive(count, "The number of particles");
    Limits.requireMemory(24L * count, "the particles");
    return new ParticleTracker<>(world, count, random);
  }

  /** Sets how to recover from an observation that no particle predicted. */
  public ParticleTracker<S, A, Z> recoverBy(Recovery<S, A, Z> way) {
    recovery = Objects.requireNonNull(way, "way");
    return this;
  }

  /** Returns the particles. After an unlikely observation there may be fewer than at the start. */
  public List<S> particles() {
    return Collections.unmodifiableList(particles);
  }

  /** Returns how many observations no particle predicted. */
  public long recoveries() {
    return recoveries;
  }

  @Override
  public S sample(RandomGenerator generator) {
    return particles.get(generator.nextInt(particles.size()));
  }

  @Override
  public void update(A action, Z observation) {
    if (!world.knows(Objects.requireNonNull(observation, "observation"))) {
      throw new IllegalArgumentException("Unknown observation " + observation);
    }
    Map.Entry<A, Z> step = Map.entry(action, observation);
    List<S> kept = matching(particles, step);
    if (kept.isEmpty()) {
      kept = recover(step);
      recoveries++;
    }
    particles = kept;
    if (history.size() < REMEMBERED) {
      history.add(step);
    }
  }

  private List<S> draw(Supplier<S> source) {
    return Limits.build("the particles", () -> Stream.generate(source).limit(count).toList());
  }

  /** Gives every particle the same number of tries, so that none is favoured. */
  private List<S> matching(List<S> before, Map.Entry<A, Z> step) {
    List<S> kept = new ArrayList<>();
    for (long tries = 0;
        kept.size() < count && tries < (long) TRIES * count;
        tries += before.size()) {
      for (S state : before) {
        Simulation.Step<S, Z> outcome = world.step(state, step.getKey(), random);
        if (!outcome.ends() && step.getValue().equals(outcome.observation())) {
          kept.add(outcome.state());
        }
      }
    }
    while (kept.size() > count) {
      Collections.swap(kept, random.nextInt(kept.size()), kept.size() - 1);
      kept.removeLast();
    }
    return kept;
  }

  private List<S> recover(Map.Entry<A, Z> step) {
    Recovery<S, A, Z> own = recovery;
    if (own != null) {
      return draw(() -> own.sample(sample(random), step.getKey(), step.getValue(), random));
    }
    List<S> fresh = particles;
    if (history.size() < REMEMBERED) {
      fresh = draw(() -> world.start(random));
      for (Map.Entry<A, Z> earlier : history) {
        fresh = matchingOrMoved(fresh, earlier);
      }
    }
    return matchingOrMoved(fresh, step);
  }

  private List<S> matchingOrMoved(List<S> before, Map.Entry<A, Z> step) {
    List<S> kept = matching(before, step);
    return kept.isEmpty()
        ? before.stream().map(state -> world.step(state, step.getKey(), random).state()).toList()
        : kept;
  }
}

package io.github.bayesfilter.particle;

import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.internal.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.random.RandomGenerator;

/**
 * The states of a filter's particles, twice: the current ones, and the next ones, which replace
 * them only when a step has succeeded.
 */
interface Population<S, A> {
  /** Returns a current or a next state, which may be an object that the next call reuses. */
  S get(int particle, boolean next);

  /** Returns a current state that the caller may keep. */
  S copyOf(int particle);

  /** Sets a next state to a draw from the motion of a current one. */
  void move(int ancestor, int particle, A action, RandomGenerator random);

  void set(int particle, S state);

  /** Makes the next states the current ones. */
  void advance();

  /** States of any type. */
  final class OfObjects<S, A> implements Population<S, A> {
    private final SamplingModel<S, A> motion;
    private List<S> current;
    private List<S> coming;

    OfObjects(int count, S filler, SamplingModel<S, A> motion) {
      this.motion = motion;
      current = new ArrayList<>(Collections.nCopies(count, filler));
      coming = new ArrayList<>(current);
    }

    @Override
    public S get(int particle, boolean next) {
      return (next ? coming : current).get(particle);
    }

    @Override
    public S copyOf(int particle) {
      return current.get(particle);
    }

    @Override
    public void move(int ancestor, int particle, A action, RandomGenerator random) {
      set(particle, motion.sample(current.get(ancestor), action, random));
    }

    @Override
    public void set(int particle, S state) {
      coming.set(particle, Objects.requireNonNull(state, "A model gave a null state"));
    }

    @Override
    public void advance() {
      List<S> old = current;
      current = coming;
      coming = old;
    }
  }

  /** Vectors, one after another in an array. */
  final class OfVectors<A> implements Population<double[], A> {
    private final VectorParticleFilter.Motion<A> motion;
    private final double[] view;
    private double[] current;
    private double[] coming;

    OfVectors(int count, int dimension, VectorParticleFilter.Motion<A> motion) {
      Checks.requirePositive(dimension, "The dimension");
      Limits.requireAtMost((long) count * dimension, Limits.ENTRIES, "coordinates of particles");
      this.motion = motion;
      view = new double[dimension];
      current = Limits.doubles(count * dimension, "the particles");
      coming = Limits.doubles(count * dimension, "the particles");
    }

    @Override
    public double[] get(int particle, boolean next) {
      double[] all = next ? coming : current;
      for (int i = 0; i < view.length; i++) {
        view[i] = all[particle * view.length + i];
      }
      return view;
    }

    @Override
    public double[] copyOf(int particle) {
      return get(particle, false).clone();
    }

    @Override
    public void move(int ancestor, int particle, A action, RandomGenerator random) {
      motion.move(get(ancestor, false), action, random);
      set(particle, view);
    }

    @Override
    public void set(int particle, double[] state) {
      Checks.requireLength(state.length, view.length, "A particle", "dimension");
      for (int i = 0; i < state.length; i++) {
        if (!Double.isFinite(state[i])) {
          throw new IllegalArgumentException(
              "A model gave the state " + Arrays.toString(state) + "; expected finite numbers");
        }
        coming[particle * state.length + i] = state[i];
      }
    }

    @Override
    public void advance() {
      double[] old = current;
      current = coming;
      coming = old;
    }
  }
}

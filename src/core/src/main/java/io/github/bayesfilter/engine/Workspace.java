package io.github.bayesfilter.engine;

import io.github.bayesfilter.internal.kernel.Kernel;
import java.util.Objects;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The scratch memory and the threads that one caller lends to shared, immutable models. */
public final class Workspace {
  private final int size;
  private int[] states = {};
  private double[] probabilities = {};
  private double[] tiles = {};
  private @Nullable Crew crew;
  private final @Nullable Weights[] scratch = new Weights[5];
  private boolean descending;

  /** A product in pieces that write to separate parts of the output. */
  @FunctionalInterface
  public interface Pieces {
    /** Computes one piece. */
    void run(double[] in, double[] out, int piece);
  }

  /** Creates a workspace for models of this many states. */
  public Workspace(int size) {
    this.size = size;
  }

  /**
   * Shares large products between the calling thread and {@code threads - 1} tasks of an executor.
   *
   * @throws IllegalArgumentException if {@code threads} is not between 1 and 1,024
   */
  public void useExecutor(Executor executor, int threads) {
    Objects.requireNonNull(executor, "executor");
    if (threads < 1 || threads > 1024) {
      throw new IllegalArgumentException("threads is " + threads + "; expected 1 to 1,024");
    }
    crew = threads == 1 ? null : new Crew(executor, threads);
  }

  /** Returns whether large products are shared between threads. */
  public boolean hasExecutor() {
    return crew != null;
  }

  /** Returns an empty workspace with the same size and executor. */
  public Workspace copy() {
    Workspace copy = new Workspace(size);
    copy.crew = crew == null ? null : crew.another();
    return copy;
  }

  /**
   * Runs every piece of a product, on the executor if there is one and the product is large. The
   * order alternates from call to call, so that what was read last, and is still in the cache, is
   * read first.
   */
  public void run(Pieces pieces, int count, double[] in, double[] out, boolean large) {
    descending = !descending;
    if (crew != null && large && count > 1) {
      crew.run(pieces, count, in, out, descending);
    } else {
      for (int k = 0; k < count; k++) {
        pieces.run(in, out, descending ? count - 1 - k : k);
      }
    }
  }

  /** Returns room for the states of one row or column. */
  public int[] states() {
    if (states.length == 0) {
      states = new int[size + 3];
    }
    return states;
  }

  /** Returns room for the probabilities of one row or column. */
  public double[] probabilities() {
    if (probabilities.length == 0) {
      probabilities = new double[size + 3];
    }
    return probabilities;
  }

  /** Returns room for the tiles of a product of two matrices. */
  public double[] tiles() {
    if (tiles.length == 0) {
      tiles = Kernel.scratch(Kernel.SPAN);
    }
    return tiles;
  }

  /** Returns one of a few vectors for intermediate results. */
  Weights scratch(int which) {
    Weights vector = scratch[which];
    if (vector == null) {
      vector = new Weights(size);
      scratch[which] = vector;
    }
    return vector;
  }
}

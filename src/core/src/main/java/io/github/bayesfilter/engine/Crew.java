package io.github.bayesfilter.engine;

import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;

/**
 * Shares the pieces of a product between the caller and helpers on an executor.
 *
 * <p>Each thread works through a slice of its own, which stays in its cache, and then takes from
 * the others. The caller thus waits only for pieces in progress, never for a busy executor. Waking
 * a thread takes as long as a whole step, so a helper waits briefly for the next one.
 */
final class Crew {
  private static final long LINGER_NANOS = 200_000;

  /** Keeps the counters of different slices on different cache lines. */
  private static final int STRIDE = 32;

  private final Executor executor;
  private final int threads;
  private final AtomicIntegerArray unclaimed;
  private final AtomicIntegerArray submitted;
  private final AtomicInteger unfinished = new AtomicInteger();

  // Published by the writes to `unclaimed`; a helper reads it only while it holds a piece.
  private @Nullable Job job;
  private volatile @Nullable Throwable failure;

  private record Job(
      Workspace.Pieces pieces, int count, double[] in, double[] out, boolean descending) {}

  Crew(Executor executor, int threads) {
    this.executor = executor;
    this.threads = threads;
    unclaimed = new AtomicIntegerArray(threads * STRIDE);
    submitted = new AtomicIntegerArray(threads);
  }

  Crew another() {
    return new Crew(executor, threads);
  }

  @SuppressWarnings("ThreadPriorityCheck") // Yielding lets a helper on this core finish its piece.
  void run(Workspace.Pieces pieces, int count, double[] in, double[] out, boolean descending) {
    job = new Job(pieces, count, in, out, descending);
    unfinished.set(count);
    for (int slice = 0; slice < threads; slice++) {
      unclaimed.set(slice * STRIDE, start(slice + 1, count) - start(slice, count));
    }
    try {
      for (int helper = 1; helper < Math.min(threads, count); helper++) {
        summon(helper);
      }
    } finally {
      work(0);
      for (int spins = 0; unfinished.get() > 0; spins++) {
        if (spins < 2_000) {
          Thread.onSpinWait();
        } else {
          Thread.yield();
        }
      }
    }
    Throwable thrown = failure;
    if (thrown != null) {
      failure = null;
      throw new IllegalStateException("A piece of a product failed", thrown);
    }
  }

  private int start(int slice, int count) {
    return (int) (((long) slice * count + threads - 1) / threads);
  }

  private void summon(int helper) {
    if (submitted.get(helper) == 0) {
      submitted.set(helper, 1);
      Thread caller = Thread.currentThread();
      try {
        executor.execute(() -> help(helper, caller));
      } catch (RuntimeException shutDownOrFull) {
        submitted.set(helper, 0);
      }
    }
  }

  private void help(int helper, Thread caller) {
    // An executor may run the task on the calling thread, which must not wait for itself.
    long linger = Thread.currentThread() == caller ? 0 : LINGER_NANOS;
    long idleSince = System.nanoTime();
    do {
      if (work(helper)) {
        idleSince = System.nanoTime();
      }
      Thread.onSpinWait();
    } while (System.nanoTime() - idleSince < linger);
    submitted.set(helper, 0);
  }

  private boolean work(int own) {
    boolean worked = false;
    for (int k = 0; k < threads; k++) {
      int slice = (own + k) % threads;
      for (int left; (left = unclaimed.get(slice * STRIDE)) > 0; ) {
        if (unclaimed.compareAndSet(slice * STRIDE, left, left - 1)) {
          runPiece(slice, left);
          worked = true;
        }
      }
    }
    return worked;
  }

  private void runPiece(int slice, int left) {
    try {
      Job current = Objects.requireNonNull(job);
      int piece =
          current.descending
              ? start(slice, current.count) + left - 1
              : start(slice + 1, current.count) - left;
      current.pieces.run(current.in, current.out, piece);
    } catch (RuntimeException | Error e) {
      failure = e;
    } finally {
      unfinished.decrementAndGet();
    }
  }
}

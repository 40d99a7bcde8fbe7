package io.github.bayesfilter.cli;

import java.io.Closeable;
import java.io.Flushable;
import java.io.IOException;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Settles the output and the checkpoint only between rows: now and then, at the end, and when the
 * JVM is told to stop.
 */
final class RowGuard implements Flushable, Closeable {
  private static final long PERIOD_NANOS = 10_000_000_000L;

  private final Flushable settle;
  private final ReentrantLock lock = new ReentrantLock();
  private final Thread hook = new Thread(this::stop);
  private volatile boolean stopping;
  private long settledAt = System.nanoTime();
  private int rows;

  /** The work of one row. */
  @FunctionalInterface
  interface Row {
    void run() throws IOException;
  }

  RowGuard(Flushable settle) {
    this.settle = settle;
    Runtime.getRuntime().addShutdownHook(hook);
  }

  void step(Row row) throws IOException {
    while (stopping) {
      LockSupport.park();
    }
    locked(row);
    if (++rows % 64 == 0 && System.nanoTime() - settledAt > PERIOD_NANOS) {
      flush();
    }
  }

  @Override
  public void flush() throws IOException {
    locked(settle::flush);
    settledAt = System.nanoTime();
  }

  private void locked(Row work) throws IOException {
    lock.lock();
    try {
      work.run();
    } finally {
      lock.unlock();
    }
  }

  /**
   * Keeps the lock, so that no row begins before the JVM ends. A full pipe must not keep it alive.
   */
  @SuppressWarnings("LockNotBeforeTry")
  private void stop() {
    stopping = true;
    Thread last =
        new Thread(() -> {
          lock.lock();
          try {
            settle.flush();
          } catch (IOException e) {
            System.err.println("bayes-filter: " + e.getMessage());
          }
        });
    last.start();
    try {
      last.join(5_000);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() throws IOException {
    flush();
    if (!stopping) {
      Runtime.getRuntime().removeShutdownHook(hook);
    }
  }
}

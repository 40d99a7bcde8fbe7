package io.github.bayesfilter.charts;

import java.io.IOException;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;
import org.jspecify.annotations.Nullable;

/**
 * A progress bar on standard error, which appears only on a terminal and once work takes a while.
 */
public final class Progress implements AutoCloseable {
  private static final long PATIENCE_NANOS = 700_000_000;

  private final String task;
  private final long total;
  private final long began = System.nanoTime();
  private boolean decided;
  private long done;
  private @Nullable ProgressBar bar;

  /** Starts a task of so many steps, or of an unknown number if that is negative. */
  public Progress(String task, long total) {
    this.task = task;
    this.total = total;
  }

  /** Counts one step. */
  public void step() {
    stepTo(done + 1);
  }

  /** Sets how many steps are done. */
  public void stepTo(long steps) {
    done = steps;
    if (!decided && System.nanoTime() - began > PATIENCE_NANOS) {
      decided = true;
      if (onTerminal()) {
        bar =
            new ProgressBarBuilder()
                .setTaskName(task)
                .setInitialMax(total)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(100)
                .build();
      }
    }
    if (bar != null) {
      bar.stepTo(done);
    }
  }

  private static boolean onTerminal() {
    try {
      return TerminalProvider.load("exec").isSystemStream(SystemStream.Error);
    } catch (IOException unknown) {
      return false;
    }
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
    }
  }
}

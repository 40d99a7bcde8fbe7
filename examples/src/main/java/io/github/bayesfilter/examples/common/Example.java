package io.github.bayesfilter.examples.common;

import java.io.IOException;
import java.util.Locale;
import java.util.concurrent.Callable;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that prints its results. */
public abstract class Example implements Callable<Integer> {
  @Spec CommandSpec spec;

  /** Creates the command. */
  protected Example() {}

  /** Does the work. */
  protected abstract void run() throws IOException;

  @Override
  public final Integer call() throws IOException {
    run();
    return 0;
  }

  /** Prints a line, with decimal points in every locale. */
  @SuppressWarnings("AnnotateFormatMethod")
  protected final void print(String format, Object... values) {
    spec.commandLine().getOut().println(String.format(Locale.ROOT, format, values));
  }

  /** Returns a progress bar, which shows on standard error if this runs in a terminal. */
  @SuppressWarnings("SystemConsoleNull") // On JDK 22 to 24 the bar also shows in a pipe.
  protected static ProgressBar progress(String task, long steps) {
    ProgressBarBuilder bar =
        new ProgressBarBuilder()
            .setTaskName(task)
            .setInitialMax(steps)
            .setStyle(ProgressBarStyle.ASCII)
            .setUpdateIntervalMillis(100);
    return (System.console() == null
            ? bar.setConsumer(new DelegatingProgressBarConsumer(line -> {}, 80))
            : bar)
        .build();
  }
}

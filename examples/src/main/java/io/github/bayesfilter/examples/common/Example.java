package io.github.bayesfilter.examples.common;

import java.io.IOException;
import java.util.Locale;
import java.util.concurrent.Callable;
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
}

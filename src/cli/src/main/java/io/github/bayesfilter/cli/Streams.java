package io.github.bayesfilter.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** The standard streams, which tests replace. */
record Streams(InputStream in, OutputStream out, PrintWriter err) {
  /** Writes a line of data, with decimal points in every locale. */
  @SuppressWarnings("AnnotateFormatMethod")
  void print(String format, Object... values) throws IOException {
    out.write((String.format(Locale.ROOT, format, values) + "\n").getBytes(StandardCharsets.UTF_8));
  }
}

package io.github.bayesfilter.examples.common;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.BOMInputStream;

/** Reads a user's text file line by line, and says where it went wrong. */
public final class Text {
  private Text() {}

  /**
   * Hands each line to a reader, which refuses one by throwing {@link IllegalArgumentException}. A
   * file whose name ends in {@code .gz} is decompressed.
   */
  public static void forEachLine(Path file, Consumer<String> reader) throws IOException {
    int number = 0;
    try (InputStream raw = Files.newInputStream(file);
        InputStream bytes = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
      InputStream text = BOMInputStream.builder().setInputStream(bytes).get();
      BufferedReader lines =
          new BufferedReader(new InputStreamReader(text, StandardCharsets.UTF_8));
      for (String line; (line = lines.readLine()) != null; ) {
        number++;
        if (line.indexOf(0) >= 0) {
          throw new IllegalArgumentException("this is not plain text; save it as ASCII or UTF-8");
        }
        reader.accept(line);
      }
    } catch (IllegalArgumentException e) {
      throw new IOException(file + ", line " + number + ": " + e.getMessage(), e);
    } catch (FileSystemException named) {
      throw named;
    } catch (IOException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }
}

package io.github.bayesfilter.io;

import io.github.bayesfilter.HiddenModel;
import io.github.bayesfilter.internal.AtomicFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Reads and writes tabular and learned models as JSON. */
public final class ModelFormat {
  static final String FORMAT = "bayes-filter-model";
  static final int VERSION = 1;

  private ModelFormat() {}

  /**
   * Reads a model.
   *
   * @throws IOException naming the place and the cause, if it is malformed or of a newer version
   */
  public static NamedModel read(Path file) throws IOException {
    return Json.read(file, ModelReader::read);
  }

  /**
   * Writes a model, replacing the file atomically. The arguments are those of {@link #toJson}.
   *
   * @throws IllegalArgumentException if the model cannot be written; the file then stays as it was
   */
  public static void write(HiddenModel<?, ?, ?> model, List<String> columns, Path file)
      throws IOException {
    String json = toJson(model, columns);
    AtomicFile.write(file, out -> out.write(json));
  }

  /**
   * Returns a model as JSON. States, actions and symbols are named by their {@code toString}.
   *
   * @param columns the names of the log's columns, in the order of the sensors and their
   *     coordinates
   * @throws IllegalArgumentException if the motion does not list its actions, a sensor is neither a
   *     table nor a built-in learnable one, two names are the same, or the columns do not fit
   */
  public static String toJson(HiddenModel<?, ?, ?> model, List<String> columns) {
    Map<String, Object> document = new ModelWriter<>(model, columns).document();
    // What could not be read again is refused now, while the model still exists.
    ModelReader.read(new Field(document, ""));
    return Json.text(document);
  }
}

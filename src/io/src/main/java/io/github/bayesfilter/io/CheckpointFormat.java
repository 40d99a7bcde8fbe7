package io.github.bayesfilter.io;

import io.github.bayesfilter.BayesFilter;
import io.github.bayesfilter.SavedFilter;
import io.github.bayesfilter.engine.Exact;
import io.github.bayesfilter.internal.AtomicFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;

/**
 * Stores a running filter as JSON. One that resumes carries on as an unbroken one would, to the bit
 * on the same kernel path. The caller names the model, since a function cannot be compared: by
 * {@link NamedModel#id}, or by any text that changes when the model does.
 */
public final class CheckpointFormat {
  private static final String FORMAT = "bayes-filter-checkpoint";
  private static final int VERSION = 1;

  private CheckpointFormat() {}

  /** Writes a filter, replacing the file atomically. */
  public static void write(BayesFilter<?, ?, ?> filter, String modelId, Path file)
      throws IOException {
    SavedFilter saved = filter.indexed().save(true);
    Map<String, Object> root = Json.object("format", FORMAT, "version", VERSION);
    root.put("model", modelId);
    root.put("states", states(filter));
    root.put("steps", saved.steps());
    root.put("lastAction", saved.lastAction());
    root.put("logEvidence", saved.logEvidence());
    root.put("logLikelihood", saved.logLikelihood());
    root.put("carry", saved.carry());
    root.put("belief", json(saved.belief()));
    root.put("predicted", json(Objects.requireNonNull(saved.predicted())));
    AtomicFile.write(file, out -> out.write(Json.text(root)));
  }

  /**
   * Makes a filter carry on from a file.
   *
   * @throws IOException if the file is damaged, of a newer version, or of another model or other
   *     states; the filter then stays as it was
   */
  public static void resume(BayesFilter<?, ?, ?> filter, String modelId, Path file)
      throws IOException {
    Json.read(
        file,
        root -> {
          root.requireFormat(FORMAT, VERSION);
          if (!root.get("model").string().equals(modelId)) {
            throw root.error(
                "this is a checkpoint of another model: \""
                    + root.get("model").string()
                    + "\", and not \""
                    + modelId
                    + "\"");
          }
          if (!root.get("states").string().equals(states(filter))) {
            throw root.error(
                "this checkpoint is over other states than "
                    + filter.states()
                    + ", or over another order of them");
          }
          filter
              .indexed()
              .restore(
                  new SavedFilter(
                      root.get("steps").whole(),
                      root.get("logLikelihood").numbers(),
                      exact(root.get("belief")),
                      root.get("carry").numbers(),
                      (int) root.get("lastAction").whole(),
                      exact(root.get("predicted")),
                      root.get("logEvidence").number()));
          return filter;
        });
  }

  private static String states(BayesFilter<?, ?, ?> filter) {
    return filter.states().digest();
  }

  /** JSON has no infinity, so a zero gets the exponent 0. */
  private static Map<String, Object> json(Exact exact) {
    Map<String, Object> node = Json.object("total", exact.total(), "floor", exact.floor());
    node.put("values", exact.values());
    node.put(
        "exponents",
        Arrays.stream(exact.exponents()).map(e -> Double.isFinite(e) ? e : 0).toArray());
    return node;
  }

  private static Exact exact(Field field) {
    return new Exact(
        field.get("values").numbers(),
        field.get("exponents").numbers(),
        field.get("total").number(),
        field.get("floor").number());
  }
}

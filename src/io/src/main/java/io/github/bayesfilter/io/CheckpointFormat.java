package io.github.bayesfilter.io;

import io.github.bayesfilter.BayesFilter;
import io.github.bayesfilter.SavedFilter;
import io.github.bayesfilter.engine.Exact;
import io.github.bayesfilter.internal.AtomicFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import tools.jackson.databind.node.ObjectNode;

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
    ObjectNode root =
        Field.JSON
            .createObjectNode()
            .put("format", FORMAT)
            .put("version", VERSION)
            .put("model", modelId)
            .put("states", states(filter))
            .put("steps", saved.steps())
            .put("lastAction", saved.lastAction())
            .put("logEvidence", saved.logEvidence());
    root.set("logLikelihood", ModelWriter.tree(saved.logLikelihood()));
    root.set("carry", ModelWriter.tree(saved.carry()));
    root.set("belief", json(saved.belief()));
    root.set("predicted", json(Objects.requireNonNull(saved.predicted())));
    AtomicFile.write(file, out -> out.write(Field.text(root)));
  }

  /**
   * Makes a filter carry on from a file.
   *
   * @throws IOException if the file is damaged, of a newer version, or of another model or other
   *     states; the filter then stays as it was
   */
  public static void resume(BayesFilter<?, ?, ?> filter, String modelId, Path file)
      throws IOException {
    Field.read(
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
  private static ObjectNode json(Exact exact) {
    ObjectNode node =
        Field.JSON.createObjectNode().put("total", exact.total()).put("floor", exact.floor());
    node.set("values", ModelWriter.tree(exact.values()));
    return node.set(
        "exponents",
        ModelWriter.tree(
            Arrays.stream(exact.exponents()).map(e -> Double.isFinite(e) ? e : 0).toArray()));
  }

  private static Exact exact(Field field) {
    return new Exact(
        field.get("values").numbers(),
        field.get("exponents").numbers(),
        field.get("total").number(),
        field.get("floor").number());
  }
}

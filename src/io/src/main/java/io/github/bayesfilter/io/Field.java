package io.github.bayesfilter.io;

import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.internal.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A place in a JSON document, which names itself when it is not what was expected. */
record Field(JsonNode node, String path) {
  static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(
              StreamReadFeature.STRICT_DUPLICATE_DETECTION,
              StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .build();

  /** Reads a file, and turns what goes wrong in it into an error that names the file. */
  static <T> T read(Path file, Function<Field, T> meaning) throws IOException {
    try (InputStream bytes = Files.newInputStream(file)) {
      return Limits.build("the file", () -> meaning.apply(new Field(JSON.readTree(bytes), "")));
    } catch (JacksonException e) {
      String place = e.getLocation() == null ? "" : ", line " + e.getLocation().getLineNr();
      throw new IOException(
          file + place + ": " + e.getOriginalMessage().replaceAll("\\(start marker.*", ""), e);
    } catch (IllegalArgumentException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }

  static String text(JsonNode document) {
    return JSON.writerWithDefaultPrettyPrinter().writeValueAsString(document) + "\n";
  }

  /** Refuses a document of another kind, or of a version that this release does not know. */
  void requireFormat(String format, int version) {
    if (!node.isObject() || (has("format") && !get("format").string().equals(format))) {
      throw error("this is not a " + format + " file");
    }
    long found = get("version").whole();
    if (found != version) {
      throw error(
          found > version
              ? "its version is "
                  + found
                  + ", and this release reads up to "
                  + version
                  + "; upgrade bayes-filter"
              : "there is no version " + found);
    }
  }

  IllegalArgumentException error(String cause) {
    return new IllegalArgumentException(path.isEmpty() ? cause : path + ": " + cause);
  }

  IllegalArgumentException expected(String what) {
    return error(
        node.isMissingNode()
            ? "is missing; expected " + what
            : "expected "
                + what
                + ", but found "
                + (node.isContainer()
                    ? "an "
                        + node.getNodeType().name().toLowerCase(Locale.ROOT)
                        + " of "
                        + node.size()
                    : node));
  }

  /** Builds something from this field, and places its refusal here. */
  <T> T placed(Supplier<T> builder) {
    try {
      return builder.get();
    } catch (IllegalArgumentException e) {
      throw String.valueOf(e.getMessage()).startsWith(path)
          ? e
          : error(String.valueOf(e.getMessage()));
    }
  }

  boolean has(String key) {
    return node.has(key);
  }

  Field get(String key) {
    return new Field(node.path(key), path.isEmpty() ? key : path + "." + key);
  }

  /** Refuses other keys, since a misspelt one would silently mean its default. */
  void allow(String... keys) {
    requireKeys(List.of(keys)::contains, List.of(keys));
  }

  private void requireKeys(Predicate<String> known, Object names) {
    for (String key : node.propertyNames()) {
      if (!known.test(key)) {
        throw error("unknown key \"" + key + "\"; expected " + names);
      }
    }
  }

  String string() {
    if (!node.isString() && !node.isIntegralNumber()) {
      throw expected("a name");
    }
    return node.asString();
  }

  double number() {
    if (!node.isNumber() || !Double.isFinite(node.numberValue().doubleValue())) {
      throw expected("a number");
    }
    return node.numberValue().doubleValue();
  }

  long whole() {
    if (!node.isNumber() || !node.canConvertToExactIntegral() || !node.canConvertToLong()) {
      throw expected("a whole number");
    }
    return node.longValue();
  }

  List<Field> items() {
    if (!node.isArray()) {
      throw expected("a list");
    }
    return IntStream.range(0, node.size())
        .mapToObj(i -> new Field(node.get(i), path + "[" + i + "]"))
        .toList();
  }

  StateSpace<String> names() {
    return placed(() -> StateSpace.of(items().stream().map(Field::string).toList()));
  }

  double[] numbers() {
    return items().stream().mapToDouble(Field::number).toArray();
  }

  /** Returns a field for each name, from a list in their order or from an object. */
  List<Field> each(StateSpace<String> names) {
    if (node.isObject()) {
      requireKeys(names::contains, names);
      return names.asList().stream().map(this::get).toList();
    }
    if (!node.isArray() || node.size() != names.size()) {
      throw expected("a list or an object with an entry for each of " + names);
    }
    return items();
  }

  /** Visits the numbers of a list in the order of the names, or those that an object has. */
  void forEachShare(StateSpace<String> names, ObjDoubleConsumer<String> visitor) {
    if (node.isObject()) {
      requireKeys(names::contains, names);
      node.propertyNames().forEach(name -> visitor.accept(name, get(name).number()));
    } else {
      List<Field> all = each(names);
      for (int i = 0; i < all.size(); i++) {
        visitor.accept(names.get(i), all.get(i).number());
      }
    }
  }

  /** Returns a number for each name; those that an object leaves out are 0. */
  double[] shares(StateSpace<String> names) {
    double[] shares = new double[names.size()];
    forEachShare(names, (name, share) -> shares[names.indexOf(name)] = share);
    return shares;
  }
}

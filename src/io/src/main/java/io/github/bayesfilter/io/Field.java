package io.github.bayesfilter.io;

import io.github.bayesfilter.StateSpace;
import java.util.List;
import java.util.Map;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A place in a JSON document, which names itself when it is not what was expected. */
record Field(@Nullable Object node, String path) {
  /** Refuses a document of another kind, or of a version that this release does not know. */
  void requireFormat(String format, int version) {
    if (!(node instanceof Map) || (has("format") && !get("format").string().equals(format))) {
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
    if (node == null) {
      return error("is missing; expected " + what);
    }
    String found =
        switch (node) {
          case String text -> "\"" + text + "\"";
          case Map<?, ?> object -> "an object of " + object.size();
          case List<?> list -> "an array of " + list.size();
          default -> node.toString();
        };
    return error("expected " + what + ", but found " + found);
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

  private Map<?, ?> members() {
    return node instanceof Map<?, ?> object ? object : Map.of();
  }

  private List<String> keys() {
    return members().keySet().stream().map(String::valueOf).toList();
  }

  boolean has(String key) {
    return members().containsKey(key);
  }

  Field get(String key) {
    return new Field(members().get(key), path.isEmpty() ? key : path + "." + key);
  }

  /** Refuses other keys, since a misspelt one would silently mean its default. */
  void allow(String... keys) {
    requireKeys(List.of(keys)::contains, List.of(keys));
  }

  private void requireKeys(Predicate<String> known, Object names) {
    for (String key : keys()) {
      if (!known.test(key)) {
        throw error("unknown key \"" + key + "\"; expected " + names);
      }
    }
  }

  String string() {
    if (!(node instanceof String || node instanceof Number) || node instanceof Double) {
      throw expected("a name");
    }
    return node.toString();
  }

  double number() {
    if (node instanceof Number number && Double.isFinite(number.doubleValue())) {
      return number.doubleValue();
    }
    throw expected("a number");
  }

  long whole() {
    if (node instanceof Number number && number.doubleValue() == (double) number.longValue()) {
      return number.longValue();
    }
    throw expected("a whole number");
  }

  List<Field> items() {
    if (node instanceof List<?> list) {
      return IntStream.range(0, list.size())
          .mapToObj(i -> new Field(list.get(i), path + "[" + i + "]"))
          .toList();
    }
    throw expected("a list");
  }

  StateSpace<String> names() {
    return placed(() -> StateSpace.of(items().stream().map(Field::string).toList()));
  }

  double[] numbers() {
    return items().stream().mapToDouble(Field::number).toArray();
  }

  /** Returns a field for each name, from a list in their order or from an object. */
  List<Field> each(StateSpace<String> names) {
    if (node instanceof Map) {
      requireKeys(names::contains, names);
      return names.asList().stream().map(this::get).toList();
    }
    if (!(node instanceof List<?> list && list.size() == names.size())) {
      throw expected("a list or an object with an entry for each of " + names);
    }
    return items();
  }

  /** Visits the numbers of a list in the order of the names, or those that an object has. */
  void forEachShare(StateSpace<String> names, ObjDoubleConsumer<String> visitor) {
    if (node instanceof Map) {
      requireKeys(names::contains, names);
      keys().forEach(name -> visitor.accept(name, get(name).number()));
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

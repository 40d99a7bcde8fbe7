package io.github.bayesfilter.io;

import io.github.bayesfilter.internal.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.jr.ob.JSON;

/** Documents of maps, lists, strings and numbers. Jackson jr starts far sooner than databind. */
final class Json {
  private static final JSON JACKSON =
      JSON.builder(
              JsonFactory.builder()
                  .enable(
                      StreamReadFeature.STRICT_DUPLICATE_DETECTION,
                      StreamReadFeature.USE_FAST_DOUBLE_PARSER)
                  .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
                  .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                  .build())
          .enable(JSON.Feature.PRETTY_PRINT_OUTPUT)
          .build();

  private Json() {}

  /** Reads a file, and turns what goes wrong in it into an error that names the file. */
  static <T> T read(Path file, Function<Field, T> meaning) throws IOException {
    try (InputStream bytes = Files.newInputStream(file);
        JsonParser parser = JACKSON.createParser(bytes)) {
      return Limits.build("the file", () -> meaning.apply(new Field(whole(parser), "")));
    } catch (JacksonException e) {
      String place = e.getLocation() == null ? "" : ", line " + e.getLocation().getLineNr();
      // The parser's hints at its own options are of no use to the author of the file.
      String cause = e.getOriginalMessage().replaceAll("\\(start marker.*|: enable `.*", "");
      throw new IOException(file + place + ": " + cause, e);
    } catch (IllegalArgumentException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }

  private static @Nullable Object whole(JsonParser parser) {
    Object document = parser.nextToken() == null ? null : JACKSON.anyFrom(parser);
    if (parser.nextToken() != null) {
      throw new StreamReadException(parser, "more follows the end of the document");
    }
    return document;
  }

  static String text(Object document) {
    return JACKSON.asString(document) + "\n";
  }

  /** Starts an object that keeps the order of its members. */
  static Map<String, Object> object(String key, Object value, String nextKey, Object nextValue) {
    Map<String, Object> object = new LinkedHashMap<>();
    object.put(key, value);
    object.put(nextKey, nextValue);
    return object;
  }

  static List<Double> list(double... numbers) {
    return Arrays.stream(numbers).boxed().toList();
  }
}

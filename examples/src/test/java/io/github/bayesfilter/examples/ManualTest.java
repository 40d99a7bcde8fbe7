package io.github.bayesfilter.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compiles and runs the Java in each page of the manual. A page's blocks form one program, and a
 * comment after a {@code println} is the line that it must print.
 */
class ManualTest {
  private static final Pattern BLOCK = Pattern.compile("(?s)```java\\R(.*?)```");
  private static final Pattern IMPORT = Pattern.compile("(?m)^import .*$");
  private static final Pattern PRINTED = Pattern.compile("(?m)System\\.out\\.print.*; +// (.*)$");

  static Stream<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Path.of("..", "docs"))) {
      return Stream.concat(Stream.of(Path.of("..", "README.md")), docs.sorted().toList().stream())
          .filter(page -> page.toString().endsWith(".md") && !code(page).isEmpty());
    }
  }

  private static String code(Path page) {
    try {
      return String.join("\n", all(BLOCK, Files.readString(page), 1));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> all(Pattern pattern, String text, int group) {
    return pattern.matcher(text).results().map(match -> match.group(group)).toList();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void codeRunsAndPrintsWhatItSays(Path page, @TempDir Path folder) throws Exception {
    String code = code(page);
    String program =
        "%s\npublic class Page { public static void run() throws Exception {\n%s\n} }"
            .formatted(
                String.join("\n", all(IMPORT, code, 0)), IMPORT.matcher(code).replaceAll(""));
    Path source = Files.writeString(folder.resolve("Page.java"), program);
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, output, output, "-proc:none", "-encoding", "UTF-8", source.toString());
    assertThat(status).as(output::toString).isZero();
    output.reset();
    PrintStream console = System.out;
    Locale locale = Locale.getDefault();
    try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      System.setOut(new PrintStream(output, true, StandardCharsets.UTF_8));
      Locale.setDefault(Locale.ROOT);
      loader.loadClass("Page").getMethod("run").invoke(null);
    } finally {
      System.setOut(console);
      Locale.setDefault(locale);
    }
    assertThat(output.toString(StandardCharsets.UTF_8).lines())
        .isNotEmpty()
        .containsExactlyElementsOf(all(PRINTED, code, 1));
  }
}

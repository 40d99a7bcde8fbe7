package io.github.bayesfilter;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("any-path")
class KernelPathTest {
  private static final String VECTOR = "--add-modules=jdk.incubator.vector ";

  static final class Probe {
    public static void main(String[] args) {
      System.out.println(KernelPath.current());
      System.out.println(logLikelihood());
    }
  }

  private static double logLikelihood() {
    var filter = Models.random(Shape.POSITIVE, 41);
    for (int step = 0; step < 200; step++) {
      filter.update(0, step % 41);
    }
    return filter.logLikelihood();
  }

  private static void assertFallsBack(String flags, String reason) throws Exception {
    List<String> lines = Jvm.run(Probe.class, flags);
    assertThat(lines).as("only what the probe prints").hasSize(2);
    assertThat(lines.getFirst()).startsWith("portable").contains(reason);
    Reference.assertLog(Double.parseDouble(lines.get(1)), logLikelihood(), flags);
  }

  @ParameterizedTest
  @CsvSource({
    "-Xmx64m, without --add-modules",
    "--limit-modules=java.base, without --add-modules",
    VECTOR + "-XX:TieredStopAtLevel=1, C2",
    VECTOR + "-XX:TieredStopAtLevel=3, C2",
    VECTOR + "-Xint, C2",
    VECTOR + "-XX:-UseFMA, FMA",
    VECTOR + "--limit-modules=java.base, could not be confirmed"
  })
  void fallsBackSilentlyAndSaysWhy(String flags, String reason) throws Exception {
    assertFallsBack(flags, reason);
  }

  @Test
  @EnabledOnOs(architectures = {"amd64", "x86_64"})
  void processorWithoutAvxIsSafe() throws Exception {
    assertFallsBack(VECTOR + "-XX:UseAVX=0", "FMA");
  }
}

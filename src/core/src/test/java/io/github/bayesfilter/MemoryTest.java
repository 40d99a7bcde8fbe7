package io.github.bayesfilter;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("any-path")
class MemoryTest {
  static final class TooLarge {
    public static void main(String[] args) {
      for (int size : new int[] {2_600, 100_000}) {
        try {
          System.out.println(MarkovChain.fromWeights(StateSpace.range(size), (from, to) -> to));
        } catch (IllegalArgumentException e) {
          System.out.println(e.getMessage());
        }
      }
      // Garbage is no reason to refuse.
      for (int i = 0; i < 100; i++) {
        Belief.uniform(StateSpace.range(1_000_000));
      }
    }
  }

  @Test
  void modelThatOutgrowsTheHeapIsRefused() throws Exception {
    assertThat(Jvm.run(TooLarge.class, "-Xmx48m -XX:+DisableExplicitGC"))
        .hasSize(2)
        .allMatch(line -> line.matches("Not enough memory for a.* transition table.*-Xmx.*"));
  }
}

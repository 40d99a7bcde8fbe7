package io.github.bayesfilter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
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

  static final class MillionStates {
    public static void main(String[] args) {
      int size = 1_000_000;
      StateSpace<Integer> states = StateSpace.range(size);
      var chain =
          MarkovChain.fromSuccessors(
              states,
              (from, to) -> {
                for (long k = 1; k <= 5; k++) {
                  to.accept((int) ((from * k * 7919 + k) % size), 0.2);
                }
              });
      MeasurementModel<Integer, Double> sensor =
          MeasurementModel.fromLog((state, slope) -> -slope * state);
      var filter = HmmFilter.of(Belief.uniform(states), chain, sensor);
      for (double slope : new double[] {1e-6, 1e-6, 1, 1, 0, 0}) {
        filter.update(slope);
      }
      System.out.println(Arrays.stream(filter.belief().probabilities()).sum());
    }
  }

  @Test
  void millionSparseStatesFitAQuarterGigabyteEvenWhenWide() throws Exception {
    assertThat(Double.parseDouble(Jvm.run(MillionStates.class, "-Xmx256m").getFirst()))
        .isCloseTo(1, within(1e-9));
  }

  static final class Floored {
    public static void main(String[] args) {
      var chain =
          MarkovChain.fromWeights(
              StateSpace.range(5_000), (from, to) -> to - from == 1 ? 5_001 : 1);
      System.out.println(chain.probability(0, 7));
    }
  }

  @Test
  void uniformFloorIsNotStoredEntryByEntry() throws Exception {
    assertThat(Jvm.run(Floored.class, "-Xmx16m")).containsExactly("1.0E-4");
  }

  @Test
  void modelThatOutgrowsTheHeapIsRefused() throws Exception {
    assertThat(Jvm.run(TooLarge.class, "-Xmx48m -XX:+DisableExplicitGC"))
        .hasSize(2)
        .allMatch(line -> line.matches("Not enough memory for a.* transition table.*-Xmx.*"));
  }
}

package io.github.bayesfilter.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class DoublesTest {
  @Test
  void expAgreesWithTheStandardLibrary() {
    assertThat(Doubles.exp(0)).isEqualTo(1);
    new SplittableRandom(1)
        .doubles(20_000, -1, 1)
        .map(x -> 700 * x * x * x)
        .forEach(
            x ->
                assertThat(Doubles.exp(x))
                    .isCloseTo(StrictMath.exp(x), within(2 * Math.ulp(StrictMath.exp(x)))));
  }
}

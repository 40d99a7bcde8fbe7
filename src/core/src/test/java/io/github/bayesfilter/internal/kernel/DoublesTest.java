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
        .forEach(x ->
            assertThat(Doubles.exp(x))
                .isCloseTo(StrictMath.exp(x), within(2 * Math.ulp(StrictMath.exp(x)))));
  }

  @Test
  void logAgreesWithTheStandardLibrary() {
    assertThat(Doubles.log(1)).isZero();
    SplittableRandom random = new SplittableRandom(2);
    for (int i = 0; i < 20_000; i++) {
      double x = Math.exp(-700 * Math.pow(random.nextDouble(), 8));
      double log = StrictMath.log(x);
      assertThat(Doubles.log(x)).isNotPositive();
      // isCloseTo subtracts the printed decimals, which are too coarse to count ulps.
      assertThat(Math.abs(Doubles.log(x) - log))
          .isLessThanOrEqualTo(Math.max(2e-16, 2 * Math.ulp(log)));
    }
  }

  @Test
  void entropyHoldsAtBothEnds() {
    assertThat(Doubles.entropy(0)).isZero();
    assertThat(Doubles.entropy(0x1p-1030))
        .isCloseTo(0x1p-1030 * 1030 * Math.log(2), within(1e-320));
    assertThat(Doubles.entropy(1 - 0x1p-53)).isCloseTo(0x1p-53, within(1e-30));
  }
}

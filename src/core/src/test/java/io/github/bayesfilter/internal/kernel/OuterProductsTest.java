package io.github.bayesfilter.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Baum-Welch rests on these sums, and its own tests run on the portable path only. */
@Tag("conformance")
class OuterProductsTest {
  @ParameterizedTest
  @CsvSource({"1, 4", "2, 64", "5, 0", "24, 8", "25, 64", "67, 12", "240, 4", "241, 64", "503, 60"})
  void equalThePlainSums(int size, int count) {
    // Whole numbers sum exactly in any order.
    SplittableRandom random = new SplittableRandom(size);
    int stride = Kernel.padded(size);
    int width = (size + 23) / 24 * 24;
    double[] left = random.ints(Kernel.BATCH * stride, 0, 999).asDoubleStream().toArray();
    double[][] right = new double[Kernel.BATCH][];
    double[][] sums = new double[size][];
    Arrays.setAll(right, k -> random.ints(width, 0, 999).asDoubleStream().toArray());
    Arrays.setAll(sums, i -> random.ints(width, 0, 999).asDoubleStream().toArray());
    double[][] expected = new double[size][];
    for (int i = 0; i < size; i++) {
      expected[i] = Arrays.copyOf(sums[i], size);
      for (int k = 0; k < count; k++) {
        for (int j = 0; j < size; j++) {
          expected[i][j] += left[k * stride + i] * right[k][j];
        }
      }
    }

    Kernel.ACTIVE.addOuterProducts(left, stride, right, count, sums, Kernel.scratch(width));

    for (int i = 0; i < size; i++) {
      assertThat(Arrays.copyOf(sums[i], size)).as("row %d", i).isEqualTo(expected[i]);
    }
  }
}

package io.github.bayesfilter;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AllocationTest {
  /** Vectors live on the heap until C2 has compiled their loops, so this waits for a clean run. */
  static void assertAllocatesNothing(Runnable work) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long deadline = System.nanoTime() + 60_000_000_000L;
    long bytes;
    do {
      long before = threads.getCurrentThreadAllocatedBytes();
      work.run();
      bytes = threads.getCurrentThreadAllocatedBytes() - before;
    } while (bytes > 0 && System.nanoTime() < deadline);
    assertThat(bytes).as("bytes allocated once warm").isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "POSITIVE, 2",
    "POSITIVE, 8",
    "POSITIVE, 13",
    "POSITIVE, 50",
    "POSITIVE, 210",
    "POSITIVE, 520",
    "IDENTITY, 2",
    "LEFT_TO_RIGHT, 20",
    "BANDED, 200",
    "FLOORED, 200"
  })
  void stepsAndReadsAllocateNothing(Shape shape, int size) {
    var filter = Models.random(shape, size);
    IndexedFilter view = filter.indexed();
    double[] logs = Shape.logs(size, 50, 0, new SplittableRandom(1));
    double[] probabilities = new double[size];
    assertAllocatesNothing(() -> {
      for (int step = 0; step < 1_000; step++) {
        filter.update(0, step % 2);
        filter.predict(0);
        filter.correct(filter.mostLikely());
        view.update(0, 1);
        view.copyProbabilities(probabilities);
        view.updateWithLogLikelihoods(0, logs);
        probabilities[0] = filter.probability(1) + filter.logLikelihood() % 1 + 1;
        view.correctWithLikelihoods(probabilities);
      }
    });
  }
}

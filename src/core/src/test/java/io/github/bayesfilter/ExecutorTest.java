package io.github.bayesfilter;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExecutorTest {
  private static final BayesFilter<Integer, Integer, Integer> FRESH =
      Models.random(Shape.POSITIVE, 1100);

  private static List<Object> run(Executor executor, int threads) {
    var filter = FRESH.copy();
    filter.useExecutor(executor, threads);
    for (int step = 0; step < 40; step++) {
      filter.update(0, step);
    }
    return Models.condition(filter);
  }

  @Test
  void anyNumberOfThreadsGivesTheSameBits() {
    try (ExecutorService pool = Executors.newFixedThreadPool(3)) {
      for (int threads : new int[] {2, 3, 7, 100}) {
        AtomicInteger tasks = new AtomicInteger();
        Executor counting =
            task -> {
              tasks.incrementAndGet();
              pool.execute(task);
            };
        assertThat(run(counting, threads)).isEqualTo(run(Runnable::run, 1));
        assertThat(tasks).hasPositiveValue();
      }
    }
  }

  @Test
  void stalledClosedOrDirectExecutorOnlyCostsSpeed() {
    Executor closed =
        task -> {
          throw new IllegalStateException("closed");
        };
    for (Executor executor : List.of(closed, task -> {}, Runnable::run)) {
      assertThat(run(executor, 4)).isEqualTo(run(Runnable::run, 1));
    }
  }

  @Test
  void threadsShareOneModel() {
    assertThat(IntStream.range(0, 6).parallel().mapToObj(i -> run(Runnable::run, 1)).distinct())
        .hasSize(1);
  }
}

package io.github.bayesfilter.learning;

import io.github.bayesfilter.ImpossibleObservationException;
import io.github.bayesfilter.Sequence;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sequences to learn from, in groups that do not depend on the number of threads. */
final class Logs<A, Z> {
  private static final int GROUPS = 16;
  private static final int LEAST_STEPS = 4096;
  private static final int SAMPLED = 1024;
  private static final int RUN = 8;

  /** How many steps have an observation. */
  final long observed;

  /** Short runs of observations, evenly spread. */
  final List<Z> sample;

  private final List<Sequence<A, Z>> sequences;

  private final List<Integer> groupStarts = new ArrayList<>(List.of(0));

  Logs(List<Sequence<A, Z>> sequences) {
    long steps = sequences.stream().mapToLong(Sequence::length).sum();
    if (steps == 0) {
      throw new IllegalArgumentException("There is no step to learn from");
    }
    long groupSteps = Math.max(LEAST_STEPS, steps / GROUPS);
    long inGroup = 0;
    for (int k = 0; k < sequences.size(); k++) {
      inGroup += sequences.get(k).length();
      if (inGroup >= groupSteps || k == sequences.size() - 1) {
        groupStarts.add(k + 1);
        inGroup = 0;
      }
    }
    this.sequences = sequences;
    long[] count = {0};
    forEach(observation -> count[0]++);
    observed = count[0];
    sample = Views.of(sample(RUN * (observed / SAMPLED + 1)));
  }

  void forEach(Consumer<Z> consumer) {
    for (Sequence<A, Z> sequence : sequences) {
      for (int step = 0; step < sequence.length(); step++) {
        Z observation = sequence.observation(step);
        if (observation != null) {
          consumer.accept(observation);
        }
      }
    }
  }

  private List<Supplier<Z>> sample(long period) {
    List<Supplier<Z>> runs = new ArrayList<>();
    long phase = 0;
    for (Sequence<A, Z> sequence : sequences) {
      for (int step = 0; step < sequence.length(); step++) {
        if (sequence.observation(step) != null) {
          if (phase < RUN) {
            int at = step;
            runs.add(() -> Objects.requireNonNull(sequence.observation(at)));
          }
          phase = phase + 1 == period ? 0 : phase + 1;
        }
      }
    }
    return runs;
  }

  /** Gives each group a result of its own to add its sequences to, and merges those in order. */
  <T> T gather(
      Supplier<T> empty,
      ObjIntConsumer<T> add,
      BiFunction<T, T, T> merge,
      @Nullable Executor executor) {
    Stream<Supplier<T>> groups =
        IntStream.range(1, groupStarts.size()).mapToObj(g -> () -> group(g, empty.get(), add));
    if (executor == null) {
      return groups.map(Supplier::get).reduce(merge::apply).orElseThrow();
    }
    List<CompletableFuture<T>> running =
        groups.map(group -> CompletableFuture.supplyAsync(group, executor)).toList();
    try {
      return running.stream().map(CompletableFuture::join).reduce(merge::apply).orElseThrow();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      running.forEach(group -> group.cancel(false));
    }
  }

  private <T> T group(int g, T result, ObjIntConsumer<T> add) {
    for (int k = groupStarts.get(g - 1); k < groupStarts.get(g); k++) {
      try {
        add.accept(result, k);
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "In the sequence at index " + k + ": " + e.getMessage(), e);
      } catch (ImpossibleObservationException e) {
        ImpossibleObservationException placed =
            new ImpossibleObservationException(
                e.observation(),
                e.step(),
                "the starting model gives the sequence at index "
                    + k
                    + " probability 0, and zeros are kept (the step's index is "
                    + (e.step() - 1)
                    + ")");
        placed.initCause(e);
        throw placed;
      }
    }
    return result;
  }
}

package io.github.bayesfilter.benchmarks;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Pieces of seeded inputs. */
public final class Inputs {
  private Inputs() {}

  /** Returns a random distribution that is zero before an index and above zero from there. */
  static double[] distribution(RandomGenerator random, int first, int length) {
    double[] p = new double[length];
    Arrays.setAll(p, i -> i < first ? 0 : 0.05 + random.nextDouble());
    double sum = Arrays.stream(p).sum();
    Arrays.setAll(p, i -> p[i] / sum);
    return p;
  }

  static double[][] rows(RandomGenerator random, int count, int length) {
    return Stream.generate(() -> distribution(random, 0, length))
        .limit(count)
        .toArray(double[][]::new);
  }

  static double[] doubles(int[]... rows) {
    return Arrays.stream(rows).flatMapToInt(Arrays::stream).asDoubleStream().toArray();
  }

  /** Returns the rows one after another. */
  public static double[] flatten(double[][] rows) {
    return Arrays.stream(rows).flatMapToDouble(Arrays::stream).toArray();
  }

  /** Returns the columns as rows. */
  public static double[][] transpose(double[][] rows) {
    double[][] columns = new double[rows[0].length][];
    Arrays.setAll(columns, j -> Arrays.stream(rows).mapToDouble(row -> row[j]).toArray());
    return columns;
  }
}

package io.github.bayesfilter;

import java.util.Arrays;
import java.util.random.RandomGenerator;

/** The structures of transition matrix that take different routes through the library. */
enum Shape {
  POSITIVE((from, to, size, random) -> 0.01 + random.nextDouble()),
  HALF_ZERO((from, to, size, random) -> random.nextBoolean() ? random.nextDouble() : 0),
  LEFT_TO_RIGHT((from, to, size, random) -> to >= from ? random.nextDouble() : 0),
  IDENTITY((from, to, size, random) -> 0),
  BANDED((from, to, size, random) -> to >= from - 1 && to <= from + 2 ? random.nextDouble() : 0),
  SCATTERED((from, to, size, random) -> random.nextInt(size) < 2 ? random.nextDouble() : 0),
  FLOORED((from, to, size, random) -> random.nextInt(size) < 2 ? random.nextDouble() : 1e-7),
  SOME_FLOORS((from, to, size, random) -> from % 3 == 0 ? 0 : to == from - 1 ? 0.3 : 1e-4),
  HUB((from, to, size, random) -> to == 1 || random.nextInt(size) < 1 ? random.nextDouble() : 0),
  TINY_FLOOR((from, to, size, random) -> to == from + 1 ? random.nextDouble() : 1e-290),
  ALL_SCALES((from, to, size, random) -> Math.exp(-745 * random.nextDouble()) / size);

  private interface Entry {
    double weight(int from, int to, int size, RandomGenerator random);
  }

  private final Entry entry;

  Shape(Entry entry) {
    this.entry = entry;
  }

  /** Returns rows that sum to 1, with no zero on the diagonal. */
  double[][] matrix(int size, RandomGenerator random) {
    double[][] rows = new double[size][size];
    for (int i = 0; i < size; i++) {
      int from = i;
      Arrays.setAll(rows[i], to -> entry.weight(from, to, size, random));
      rows[i][i] += 0.5;
      double sum = Arrays.stream(rows[i]).sum();
      Arrays.setAll(rows[i], to -> rows[from][to] / sum);
    }
    return rows;
  }

  /** Returns logarithms down to {@code -depth}, a share of them negative infinity, but not all. */
  static double[] logs(int size, double depth, double zeros, RandomGenerator random) {
    double[] logs = new double[size];
    Arrays.setAll(
        logs, i -> random.nextDouble() < zeros ? Reference.NEVER : -depth * random.nextDouble());
    logs[random.nextInt(size)] = -random.nextDouble();
    return logs;
  }
}

package io.github.bayesfilter.internal.kernel;

/** Plain loops. They avoid {@link Math#fma}, which is very slow without hardware support. */
final class PortableKernel implements Kernel {
  @Override
  public Matrix pack(double[][] rows) {
    return rows.length <= RegisterMatrix.MAX_SIZE ? new RegisterMatrix(rows) : new RowMatrix(rows);
  }

  @Override
  public double product(double[] a, double[] b, double[] out) {
    double s0 = 0;
    double s1 = 0;
    for (int i = 0; i < out.length - 3; i += 4) {
      double y0 = a[i] * b[i];
      double y1 = a[i + 1] * b[i + 1];
      double y2 = a[i + 2] * b[i + 2];
      double y3 = a[i + 3] * b[i + 3];
      out[i] = y0;
      out[i + 1] = y1;
      out[i + 2] = y2;
      out[i + 3] = y3;
      s0 += y0 + y1;
      s1 += y2 + y3;
    }
    return s0 + s1;
  }

  @Override
  public double sum(double[] values) {
    double s0 = 0;
    double s1 = 0;
    for (int i = 0; i < values.length - 3; i += 4) {
      s0 += values[i] + values[i + 1];
      s1 += values[i + 2] + values[i + 3];
    }
    return s0 + s1;
  }

  @Override
  public double largest(double[] values) {
    double largest = 0;
    for (double value : values) {
      if (value > largest) {
        largest = value;
      } else if (!(value >= 0)) {
        return Double.NaN;
      }
    }
    return largest;
  }

  @Override
  public double leastPositive(double[] values) {
    double least = Double.POSITIVE_INFINITY;
    for (double value : values) {
      if (value < least && value > 0) {
        least = value;
      }
    }
    return least;
  }
}

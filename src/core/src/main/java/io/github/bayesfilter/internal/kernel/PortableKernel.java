package io.github.bayesfilter.internal.kernel;

/** Plain loops. They avoid {@link Math#fma}, which is very slow without hardware support. */
final class PortableKernel implements Kernel {
  @Override
  public Matrix pack(double[][] rows) {
    return switch (rows.length) {
      case 4 -> new SmallMatrices.Four(rows);
      case 5 -> new SmallMatrices.Five(rows);
      default ->
          rows.length <= RegisterMatrix.MAX_SIZE ? new RegisterMatrix(rows) : new RowMatrix(rows);
    };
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

  @Override
  public double split(double[] mantissas, double[] exponents) {
    double top = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < mantissas.length; i++) {
      double value = mantissas[i];
      if (value > 0) {
        double exponent = exponents[i] + Math.getExponent(value);
        mantissas[i] = Doubles.mantissa(value);
        exponents[i] = exponent;
        if (exponent > top) {
          top = exponent;
        }
      } else {
        exponents[i] = Double.NEGATIVE_INFINITY;
      }
    }
    return top;
  }

  @Override
  public double flatten(double[] mantissas, double[] exponents, double top, double[] plain) {
    double sum = 0;
    for (int i = 0; i < plain.length; i++) {
      double exponent = exponents[i] - top;
      double value = 0;
      if (exponent >= Doubles.FLUSH_EXPONENT) {
        value = mantissas[i] * Doubles.power(exponent);
        sum += value;
      } else if (exponent < Doubles.LOWEST_EXPONENT && mantissas[i] > 0) {
        exponent = Doubles.LOWEST_EXPONENT;
      }
      exponents[i] = exponent;
      plain[i] = value;
    }
    return sum;
  }
}

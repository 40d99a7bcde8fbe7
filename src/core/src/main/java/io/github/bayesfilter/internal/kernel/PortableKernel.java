package io.github.bayesfilter.internal.kernel;

import java.util.Arrays;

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
  public LogMatrix logs(Matrix matrix) {
    return new LogMatrix(matrix, true);
  }

  @Override
  public void add(double[] a, double[] b, double[] out, int count) {
    if (count == 2) {
      out[1] = a[1] + b[1];
      out[0] = a[0] + b[0];
      return;
    }
    for (int i = 0; i < count; i++) {
      out[i] = a[i] + b[i];
    }
  }

  @Override
  public void scale(double[] in, int from, double factor, double[] out, int to, int count) {
    if (count == 2) {
      out[to + 1] = in[from + 1] * factor;
      out[to] = in[from] * factor;
      return;
    }
    if (count >= 16) {
      // C2 vectorises a loop within one array, and not one between two at different places.
      System.arraycopy(in, from, out, to, count);
      if (factor != 1) {
        for (int i = to; i < to + count; i++) {
          out[i] *= factor;
        }
      }
      return;
    }
    // An uneven stride keeps C2 from unrolling, whose set-up costs more than a few entries do.
    for (int i = count; i > 0; ) {
      if ((i & 1) == 0) {
        i--;
        out[to + i] = in[from + i] * factor;
      }
      i--;
      out[to + i] = in[from + i] * factor;
    }
  }

  @Override
  public void addProduct(double[] a, double factor, double[] b, double[] out, int count) {
    if (count == 2) {
      out[1] += a[1] * factor * b[1];
      out[0] += a[0] * factor * b[0];
      return;
    }
    for (int i = 0; i < count; i++) {
      out[i] += a[i] * factor * b[i];
    }
  }

  @Override
  public double weigh(double[] in, double factor, double[] out, int to, int count) {
    if (count == 2) {
      out[to + 1] *= in[1] * factor;
      out[to] *= in[0] * factor;
      return out[to + 1] + out[to];
    }
    double odd = 0;
    double even = 0;
    int rest = count < 16 ? count : count & 3;
    for (int i = rest; i > 0; ) {
      if ((i & 1) == 0) {
        i--;
        out[to + i] *= in[i] * factor;
        odd += out[to + i];
      }
      i--;
      out[to + i] *= in[i] * factor;
      even += out[to + i];
    }
    return odd + even + (rest < count ? weighFours(in, factor, out, to, rest, count) : 0);
  }

  private static double weighFours(
      double[] in, double factor, double[] out, int to, int first, int count) {
    double s0 = 0;
    double s1 = 0;
    for (int i = first; i < count - 3; i += 4) {
      double a = out[to + i] * (in[i] * factor);
      double b = out[to + i + 1] * (in[i + 1] * factor);
      double c = out[to + i + 2] * (in[i + 2] * factor);
      double d = out[to + i + 3] * (in[i + 3] * factor);
      out[to + i] = a;
      out[to + i + 1] = b;
      out[to + i + 2] = c;
      out[to + i + 3] = d;
      s0 += a + b;
      s1 += c + d;
    }
    return s0 + s1;
  }

  @Override
  public void addOuterProducts(
      double[] left, int stride, double[][] right, int count, double[][] out, double[] scratch) {
    for (int i = 0; i < out.length; i++) {
      for (int k = 0; k < count; k += 4) {
        int at = k * stride + i;
        Rows.addFour(
            left[at],
            right[k],
            left[at + stride],
            right[k + 1],
            left[at + 2 * stride],
            right[k + 2],
            left[at + 3 * stride],
            right[k + 3],
            out[i],
            0,
            out.length);
      }
    }
  }

  @Override
  public void combineRows(
      double[][] rows, int[] picks, double[] weights, int count, double[] out, int from, int to) {
    Arrays.fill(out, from, to, 0);
    for (int k = 0; k < count; k += 4) {
      int second = Math.min(k + 1, count - 1);
      int third = Math.min(k + 2, count - 1);
      int fourth = Math.min(k + 3, count - 1);
      Rows.addFour(
          weights[k],
          rows[picks[k]],
          second > k ? weights[second] : 0,
          rows[picks[second]],
          third > second ? weights[third] : 0,
          rows[picks[third]],
          fourth > third ? weights[fourth] : 0,
          rows[picks[fourth]],
          out,
          from,
          to);
    }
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
  public void summarise(double[] values, int from, int to, double[] summary) {
    double least = Double.POSITIVE_INFINITY;
    double largest = Double.NEGATIVE_INFINITY;
    double sum = 0;
    double other = 0;
    for (int i = from; i < to; i++) {
      double value = values[i];
      // Two sums take turns, so that neither waits for the last addition.
      double next = other + value;
      other = sum;
      sum = next;
      if (value < least) {
        least = value;
      }
      if (value > largest) {
        largest = value;
      }
    }
    summary[0] = least;
    summary[1] = largest;
    summary[2] = sum + other;
  }

  @Override
  public void exp(double[] values, int from, int to) {
    for (int i = from; i < to; i++) {
      values[i] = values[i] < -700 ? 0 : Doubles.exp(values[i]);
    }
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

  @Override
  public void combine(
      double[] in,
      double[] out,
      int from,
      int to,
      int[] offsets,
      double[] weights,
      int first,
      int count) {
    int o0 = offsets[first];
    double w0 = weights[first];
    int o1 = offsets[first + 1];
    double w1 = weights[first + 1];
    int o2 = offsets[first + 2];
    double w2 = weights[first + 2];
    int o3 = offsets[first + 3];
    double w3 = weights[first + 3];
    int o4 = offsets[first + 4];
    double w4 = weights[first + 4];
    if (count <= 3) {
      for (int i = from; i < to; i++) {
        out[i] = w0 * in[i + o0] + w1 * in[i + o1] + w2 * in[i + o2];
      }
      return;
    }
    for (int i = from; i < to; i++) {
      double sum =
          w0 * in[i + o0] + w1 * in[i + o1] + w2 * in[i + o2] + w3 * in[i + o3] + w4 * in[i + o4];
      out[i] = first == 0 ? sum : out[i] + sum;
    }
  }

  @Override
  public void combineWide(
      double[] in,
      double[] exponents,
      double[] out,
      double[] outExponents,
      int from,
      int to,
      int[] offsets,
      double[] weights,
      int first) {
    int o0 = offsets[first];
    int o1 = offsets[first + 1];
    int o2 = offsets[first + 2];
    int o3 = offsets[first + 3];
    int o4 = offsets[first + 4];
    // Two loops, as in one each sum would wait for its chain of maxima.
    for (int i = from; i < to; i++) {
      double top =
          Math.max(
              Math.max(
                  Math.max(exponents[i + o0], exponents[i + o1]),
                  Math.max(exponents[i + o2], exponents[i + o3])),
              exponents[i + o4]);
      if (first > 0) {
        top = Math.max(top, outExponents[i]);
        out[i] *= Doubles.powerOrZero(outExponents[i] - top);
      }
      outExponents[i] = top;
    }
    double w0 = weights[first];
    double w1 = weights[first + 1];
    double w2 = weights[first + 2];
    double w3 = weights[first + 3];
    double w4 = weights[first + 4];
    for (int i = from; i < to; i++) {
      double top = outExponents[i];
      double a = w0 * in[i + o0] * Doubles.powerOrZero(exponents[i + o0] - top);
      double b = w1 * in[i + o1] * Doubles.powerOrZero(exponents[i + o1] - top);
      double c = w2 * in[i + o2] * Doubles.powerOrZero(exponents[i + o2] - top);
      double d = w3 * in[i + o3] * Doubles.powerOrZero(exponents[i + o3] - top);
      double e = w4 * in[i + o4] * Doubles.powerOrZero(exponents[i + o4] - top);
      double sum = (a + b) + (c + d) + e;
      out[i] = first == 0 ? sum : out[i] + sum;
    }
  }
}

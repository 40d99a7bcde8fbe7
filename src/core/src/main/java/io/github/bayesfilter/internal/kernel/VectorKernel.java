package io.github.bayesfilter.internal.kernel;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * Vector API loops. No vector crosses a call of ours: should C2 decline to inline that call, the
 * vector would be allocated on the heap.
 */
final class VectorKernel implements Kernel {
  static final VectorSpecies<Double> SPECIES =
      DoubleVector.SPECIES_PREFERRED.length() > 8
          ? DoubleVector.SPECIES_512
          : DoubleVector.SPECIES_PREFERRED;
  static final int LANES = SPECIES.length();

  /**
   * A vector that is carried round a loop must be cast to this before it is an argument or is
   * stored. If the loop is inlined deep into a caller, C2 otherwise loses its class and keeps every
   * vector on the heap.
   */
  static final Class<? extends DoubleVector> EXACT = DoubleVector.zero(SPECIES).getClass();

  // reduceLanes may add in any order, so sums swap lanes in a fixed pattern.
  static final VectorShuffle<Double> SWAP_1 = swap(1);
  static final VectorShuffle<Double> SWAP_2 = swap(2);
  static final VectorShuffle<Double> SWAP_4 = swap(4);

  static int bits() {
    return SPECIES.vectorBitSize();
  }

  private static VectorShuffle<Double> swap(int distance) {
    return VectorShuffle.fromOp(SPECIES, lane -> (lane ^ distance) % LANES);
  }

  @Override
  public Matrix pack(double[][] rows) {
    if (LANES < 4 || rows.length > 8) {
      return new PanelMatrix(rows);
    }
    if (rows.length == 5 && LANES == 4) {
      // A second vector for one more state costs more than scalar code does.
      return PORTABLE.pack(rows);
    }
    return rows.length <= LANES ? new OneVectorMatrix(rows) : new TwoVectorMatrix(rows);
  }

  @Override
  public double product(double[] a, double[] b, double[] out) {
    DoubleVector sum = DoubleVector.zero(SPECIES);
    for (int i = 0; i < out.length; i += LANES) {
      DoubleVector y =
          DoubleVector.fromArray(SPECIES, a, i).mul(DoubleVector.fromArray(SPECIES, b, i));
      y.intoArray(out, i);
      sum = sum.add(y);
    }
    sum = LANES > 4 ? sum.add(sum.rearrange(SWAP_4)) : sum;
    sum = LANES > 2 ? sum.add(sum.rearrange(SWAP_2)) : sum;
    return sum.add(sum.rearrange(SWAP_1)).lane(0);
  }

  @Override
  public LogMatrix logs(Matrix matrix) {
    return matrix.size < 4 ? PORTABLE.logs(matrix) : new VectorLogMatrix(matrix);
  }

  @Override
  public void add(double[] a, double[] b, double[] out, int count) {
    if (count < LANES) {
      PORTABLE.add(a, b, out, count);
      return;
    }
    int last = count - LANES;
    DoubleVector end =
        DoubleVector.fromArray(SPECIES, a, last).add(DoubleVector.fromArray(SPECIES, b, last));
    // Up to two vectors need no loop, whose set-up would cost more than they do.
    DoubleVector.fromArray(SPECIES, a, 0)
        .add(DoubleVector.fromArray(SPECIES, b, 0))
        .intoArray(out, 0);
    for (int i = LANES; i < last; i += LANES) {
      DoubleVector.fromArray(SPECIES, a, i)
          .add(DoubleVector.fromArray(SPECIES, b, i))
          .intoArray(out, i);
    }
    end.intoArray(out, last);
  }

  @Override
  public void scale(double[] in, int from, double factor, double[] out, int to, int count) {
    if (count < LANES) {
      PORTABLE.scale(in, from, factor, out, to, count);
      return;
    }
    int last = count - LANES;
    DoubleVector.fromArray(SPECIES, in, from).mul(factor).intoArray(out, to);
    for (int i = LANES; i < last; i += LANES) {
      DoubleVector.fromArray(SPECIES, in, from + i).mul(factor).intoArray(out, to + i);
    }
    DoubleVector.fromArray(SPECIES, in, from + last).mul(factor).intoArray(out, to + last);
  }

  @Override
  public void addProduct(double[] a, double factor, double[] b, double[] out, int count) {
    if (count < LANES) {
      PORTABLE.addProduct(a, factor, b, out, count);
      return;
    }
    int last = count - LANES;
    DoubleVector end =
        DoubleVector.fromArray(SPECIES, a, last)
            .mul(factor)
            .fma(
                DoubleVector.fromArray(SPECIES, b, last),
                DoubleVector.fromArray(SPECIES, out, last));
    DoubleVector.fromArray(SPECIES, a, 0)
        .mul(factor)
        .fma(DoubleVector.fromArray(SPECIES, b, 0), DoubleVector.fromArray(SPECIES, out, 0))
        .intoArray(out, 0);
    for (int i = LANES; i < last; i += LANES) {
      DoubleVector.fromArray(SPECIES, a, i)
          .mul(factor)
          .fma(DoubleVector.fromArray(SPECIES, b, i), DoubleVector.fromArray(SPECIES, out, i))
          .intoArray(out, i);
    }
    end.intoArray(out, last);
  }

  @Override
  public double weigh(double[] in, double factor, double[] out, int to, int count) {
    if (count < LANES) {
      return PORTABLE.weigh(in, factor, out, to, count);
    }
    DoubleVector sum = DoubleVector.zero(SPECIES);
    int i = 0;
    for (; i <= count - LANES; i += LANES) {
      DoubleVector y =
          DoubleVector.fromArray(SPECIES, in, i)
              .mul(factor)
              .mul(DoubleVector.fromArray(SPECIES, out, to + i));
      y.intoArray(out, to + i);
      sum = sum.add(y);
    }
    double rest = 0;
    for (; i < count; i++) {
      out[to + i] *= in[i] * factor;
      rest += out[to + i];
    }
    sum = LANES > 4 ? sum.add(sum.rearrange(SWAP_4)) : sum;
    sum = LANES > 2 ? sum.add(sum.rearrange(SWAP_2)) : sum;
    return sum.add(sum.rearrange(SWAP_1)).lane(0) + rest;
  }

  @Override
  public void addOuterProducts(
      double[] left, int stride, double[][] right, int count, double[][] out, double[] scratch) {
    if (out.length < 4) {
      PORTABLE.addOuterProducts(left, stride, right, count, out, scratch);
      return;
    }
    for (int first = 0; first < out.length; first += SPAN) {
      int end = Math.min(out.length, first + SPAN);
      Tiles.pack(right, 0, count, first, end, scratch);
      for (int row = 0; row < out.length; row += 4) {
        Tiles.add(left, row, stride, scratch, count, out, row, first, end);
      }
    }
  }

  @Override
  public void combineRows(
      double[][] rows, int[] picks, double[] weights, int count, double[] out, int from, int to) {
    if (to - from > 256) {
      // Long rows stream best one after another.
      PORTABLE.combineRows(rows, picks, weights, count, out, from, to);
      return;
    }
    for (int j = from & -LANES; j < to; j += 2 * LANES) {
      int second = Math.min(j + LANES, out.length - LANES);
      DoubleVector a = DoubleVector.zero(SPECIES);
      DoubleVector b = a;
      for (int k = 0; k < count; k++) {
        DoubleVector x = DoubleVector.broadcast(SPECIES, weights[k]);
        a = DoubleVector.fromArray(SPECIES, rows[picks[k]], j).fma(x, EXACT.cast(a));
        b = DoubleVector.fromArray(SPECIES, rows[picks[k]], second).fma(x, EXACT.cast(b));
      }
      EXACT.cast(a).intoArray(out, j);
      EXACT.cast(b).intoArray(out, second);
    }
  }

  @Override
  public double sum(double[] values) {
    DoubleVector sum = DoubleVector.zero(SPECIES);
    for (int i = 0; i < values.length; i += LANES) {
      sum = sum.add(DoubleVector.fromArray(SPECIES, values, i));
    }
    sum = LANES > 4 ? sum.add(sum.rearrange(SWAP_4)) : sum;
    sum = LANES > 2 ? sum.add(sum.rearrange(SWAP_2)) : sum;
    return sum.add(sum.rearrange(SWAP_1)).lane(0);
  }

  @Override
  public void summarise(double[] values, int from, int to, double[] summary) {
    int bound = from + SPECIES.loopBound(to - from);
    PORTABLE.summarise(values, bound, to, summary);
    if (bound == from) {
      return;
    }
    DoubleVector least = DoubleVector.broadcast(SPECIES, summary[0]);
    DoubleVector largest = DoubleVector.broadcast(SPECIES, summary[1]);
    DoubleVector sum = DoubleVector.zero(SPECIES);
    for (int i = from; i < bound; i += LANES) {
      DoubleVector v = DoubleVector.fromArray(SPECIES, values, i);
      least = least.blend(v, least.compare(VectorOperators.GT, v));
      largest = largest.blend(v, largest.compare(VectorOperators.LT, v));
      sum = sum.add(v);
    }
    summary[0] = least.reduceLanes(VectorOperators.MIN);
    summary[1] = largest.reduceLanes(VectorOperators.MAX);
    sum = LANES > 4 ? sum.add(sum.rearrange(SWAP_4)) : sum;
    sum = LANES > 2 ? sum.add(sum.rearrange(SWAP_2)) : sum;
    summary[2] += sum.add(sum.rearrange(SWAP_1)).lane(0);
  }

  /** A polynomial of our own, since the API's EXP rounds differently before and after compiling. */
  @Override
  public void exp(double[] values, int from, int to) {
    int bound = from + SPECIES.loopBound(to - from);
    for (int i = from; i < bound; i += LANES) {
      DoubleVector x = DoubleVector.fromArray(SPECIES, values, i);
      DoubleVector shifted = x.mul(Doubles.LOG2_E).add(Doubles.SHIFTER);
      DoubleVector whole = shifted.sub(Doubles.SHIFTER);
      DoubleVector r = x.sub(whole.mul(Doubles.LN2_HIGH)).sub(whole.mul(Doubles.LN2_REST));
      DoubleVector sum = DoubleVector.broadcast(SPECIES, 1 / 479001600.0);
      sum = sum.fma(r, DoubleVector.broadcast(SPECIES, 1 / 39916800.0));
      sum = sum.fma(r, DoubleVector.broadcast(SPECIES, 1 / 3628800.0));
      sum = sum.fma(r, DoubleVector.broadcast(SPECIES, 1 / 362880.0));
      sum = sum.fma(r, DoubleVector.broadcast(SPECIES, 1 / 40320.0));
      sum = sum.fma(r, DoubleVector.broadcast(SPECIES, 1 / 5040.0));
      sum = sum.fma(r, DoubleVector.broadcast(SPECIES, 1 / 720.0));
      sum = sum.fma(r, DoubleVector.broadcast(SPECIES, 1 / 120.0));
      sum = sum.fma(r, DoubleVector.broadcast(SPECIES, 1 / 24.0));
      sum = sum.fma(r, DoubleVector.broadcast(SPECIES, 1 / 6.0));
      sum = sum.fma(r, DoubleVector.broadcast(SPECIES, 1 / 2.0));
      sum = sum.fma(r, DoubleVector.broadcast(SPECIES, 1.0));
      sum = sum.fma(r, DoubleVector.broadcast(SPECIES, 1.0));
      DoubleVector power =
          shifted.reinterpretAsLongs().lanewise(VectorOperators.LSHL, 52).reinterpretAsDoubles();
      sum.mul(power).blend(0, x.compare(VectorOperators.LT, -700.0)).intoArray(values, i);
    }
    PORTABLE.exp(values, bound, to);
  }

  @Override
  public double leastPositive(double[] values) {
    DoubleVector least = DoubleVector.broadcast(SPECIES, Double.POSITIVE_INFINITY);
    for (int i = 0; i < values.length; i += LANES) {
      DoubleVector v = DoubleVector.fromArray(SPECIES, values, i);
      v = v.blend(Double.POSITIVE_INFINITY, v.compare(VectorOperators.EQ, 0));
      least = least.blend(v, least.compare(VectorOperators.GT, v));
    }
    return least.reduceLanes(VectorOperators.MIN);
  }

  @Override
  public double split(double[] mantissas, double[] exponents) {
    DoubleVector top = DoubleVector.broadcast(SPECIES, Double.NEGATIVE_INFINITY);
    for (int i = 0; i < mantissas.length; i += LANES) {
      DoubleVector value = DoubleVector.fromArray(SPECIES, mantissas, i);
      VectorMask<Double> zero = value.compare(VectorOperators.EQ, 0);
      LongVector bits = value.reinterpretAsLongs();
      // AVX2 has no conversion from long, so the field goes into 2^52's fraction.
      DoubleVector exponent =
          bits.lanewise(VectorOperators.LSHR, 52)
              .or(Double.doubleToRawLongBits(0x1p52))
              .reinterpretAsDoubles()
              .sub(Doubles.SHIFTER)
              .add(DoubleVector.fromArray(SPECIES, exponents, i))
              .blend(Double.NEGATIVE_INFINITY, zero);
      exponent.intoArray(exponents, i);
      bits.and(Doubles.FRACTION_BITS)
          .or(Doubles.ONE_BITS)
          .reinterpretAsDoubles()
          .blend(0, zero)
          .intoArray(mantissas, i);
      top = top.blend(exponent, top.compare(VectorOperators.LT, exponent));
    }
    return top.reduceLanes(VectorOperators.MAX);
  }

  @Override
  public double flatten(double[] mantissas, double[] exponents, double top, double[] plain) {
    DoubleVector sum = DoubleVector.zero(SPECIES);
    for (int i = 0; i < plain.length; i += LANES) {
      DoubleVector mantissa = DoubleVector.fromArray(SPECIES, mantissas, i);
      DoubleVector exponent = DoubleVector.fromArray(SPECIES, exponents, i).sub(top);
      exponent
          .blend(
              Doubles.LOWEST_EXPONENT,
              exponent.compare(VectorOperators.LT, Doubles.LOWEST_EXPONENT))
          .blend(Double.NEGATIVE_INFINITY, mantissa.compare(VectorOperators.EQ, 0))
          .intoArray(exponents, i);
      DoubleVector value =
          exponent
              .add(Doubles.SHIFTER)
              .reinterpretAsLongs()
              .lanewise(VectorOperators.LSHL, 52)
              .reinterpretAsDoubles()
              .blend(0, exponent.compare(VectorOperators.LT, Doubles.FLUSH_EXPONENT))
              .mul(mantissa);
      value.intoArray(plain, i);
      sum = sum.add(value);
    }
    sum = LANES > 4 ? sum.add(sum.rearrange(SWAP_4)) : sum;
    sum = LANES > 2 ? sum.add(sum.rearrange(SWAP_2)) : sum;
    return sum.add(sum.rearrange(SWAP_1)).lane(0);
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
    VectorStencil.combine(in, out, from, to, offsets, weights, first, count);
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
    VectorStencil.combineWide(in, exponents, out, outExponents, from, to, offsets, weights, first);
  }
}

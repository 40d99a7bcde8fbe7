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
   * A vector that is carried round a loop must be cast to this before it is an argument. If the
   * loop is inlined deep into a caller, C2 otherwise loses its class and keeps every vector on the
   * heap.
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
    return LANES >= 4 && rows.length <= LANES ? new OneVectorMatrix(rows) : new PanelMatrix(rows);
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
  public double largest(double[] values) {
    DoubleVector largest = DoubleVector.zero(SPECIES);
    for (int i = 0; i < values.length; i += LANES) {
      DoubleVector v = DoubleVector.fromArray(SPECIES, values, i);
      if (!v.compare(VectorOperators.GE, 0).allTrue()) {
        return Double.NaN;
      }
      largest = largest.blend(v, largest.compare(VectorOperators.LT, v));
    }
    return largest.reduceLanes(VectorOperators.MAX);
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
      // JDK 17 does not vectorise a conversion from long, so the field goes into 2^52's fraction.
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
    for (int i = 0; i < plain.length; i += LANES) {
      DoubleVector mantissa = DoubleVector.fromArray(SPECIES, mantissas, i);
      DoubleVector exponent = DoubleVector.fromArray(SPECIES, exponents, i).sub(top);
      exponent
          .blend(
              Doubles.LOWEST_EXPONENT,
              exponent.compare(VectorOperators.LT, Doubles.LOWEST_EXPONENT))
          .blend(Double.NEGATIVE_INFINITY, mantissa.compare(VectorOperators.EQ, 0))
          .intoArray(exponents, i);
      exponent
          .add(Doubles.SHIFTER)
          .reinterpretAsLongs()
          .lanewise(VectorOperators.LSHL, 52)
          .reinterpretAsDoubles()
          .blend(0, exponent.compare(VectorOperators.LT, Doubles.FLUSH_EXPONENT))
          .mul(mantissa)
          .intoArray(plain, i);
    }
    return sum(plain);
  }
}

package io.github.bayesfilter.internal.kernel;

import static io.github.bayesfilter.internal.kernel.VectorKernel.EXACT;
import static io.github.bayesfilter.internal.kernel.VectorKernel.LANES;
import static io.github.bayesfilter.internal.kernel.VectorKernel.SPECIES;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;

/** The vector loops of {@link Kernel#combine} and {@link Kernel#combineWide}. */
final class VectorStencil {
  private VectorStencil() {}

  static void combine(
      double[] in,
      double[] out,
      int from,
      int to,
      int[] offsets,
      double[] weights,
      int first,
      int count) {
    int o0 = offsets[first];
    DoubleVector w0 = DoubleVector.broadcast(SPECIES, weights[first]);
    int o1 = offsets[first + 1];
    DoubleVector w1 = DoubleVector.broadcast(SPECIES, weights[first + 1]);
    int o2 = offsets[first + 2];
    DoubleVector w2 = DoubleVector.broadcast(SPECIES, weights[first + 2]);
    int o3 = offsets[first + 3];
    DoubleVector w3 = DoubleVector.broadcast(SPECIES, weights[first + 3]);
    int o4 = offsets[first + 4];
    DoubleVector w4 = DoubleVector.broadcast(SPECIES, weights[first + 4]);
    int bound = from + SPECIES.loopBound(to - from);
    for (int i = from; i < bound; i += LANES) {
      DoubleVector sum = DoubleVector.fromArray(SPECIES, in, i + o0).mul(w0);
      sum = DoubleVector.fromArray(SPECIES, in, i + o1).fma(w1, sum);
      sum = DoubleVector.fromArray(SPECIES, in, i + o2).fma(w2, sum);
      sum = DoubleVector.fromArray(SPECIES, in, i + o3).fma(w3, sum);
      sum = DoubleVector.fromArray(SPECIES, in, i + o4).fma(w4, sum);
      if (first == 0) {
        sum.intoArray(out, i);
      } else {
        sum.add(DoubleVector.fromArray(SPECIES, out, i)).intoArray(out, i);
      }
    }
    if (bound < to) {
      Kernel.PORTABLE.combine(in, out, bound, to, offsets, weights, first, count);
    }
  }

  static void combineWide(
      double[] in,
      double[] exponents,
      double[] out,
      double[] outExponents,
      int from,
      int to,
      int[] offsets,
      double[] weights,
      int first) {
    int bound = from + SPECIES.loopBound(to - from);
    for (int i = from; i < bound; i += LANES) {
      DoubleVector top = DoubleVector.fromArray(SPECIES, exponents, i + offsets[first]);
      for (int k = 1; k < Kernel.TAPS; k++) {
        DoubleVector e = DoubleVector.fromArray(SPECIES, exponents, i + offsets[first + k]);
        top = e.blend(EXACT.cast(top), e.lt(EXACT.cast(top)));
      }
      DoubleVector sum = DoubleVector.zero(SPECIES);
      if (first > 0) {
        DoubleVector e = DoubleVector.fromArray(SPECIES, outExponents, i);
        top = e.blend(EXACT.cast(top), e.lt(EXACT.cast(top)));
        e = e.sub(top).add(Doubles.SHIFTER);
        sum = e.reinterpretAsLongs().lanewise(VectorOperators.LSHL, 52).reinterpretAsDoubles();
        sum = sum.mul(DoubleVector.fromArray(SPECIES, out, i));
        sum = DoubleVector.zero(SPECIES).blend(sum, e.compare(VectorOperators.GT, 0x1p52));
      }
      for (int k = 0; k < Kernel.TAPS; k++) {
        int at = i + offsets[first + k];
        DoubleVector e =
            DoubleVector.fromArray(SPECIES, exponents, at)
                .sub(EXACT.cast(top))
                .add(Doubles.SHIFTER);
        DoubleVector more =
            e.reinterpretAsLongs()
                .lanewise(VectorOperators.LSHL, 52)
                .reinterpretAsDoubles()
                .fma(
                    DoubleVector.fromArray(SPECIES, in, at).mul(weights[first + k]),
                    EXACT.cast(sum));
        sum = EXACT.cast(sum).blend(more, e.compare(VectorOperators.GT, 0x1p52));
      }
      EXACT.cast(sum).intoArray(out, i);
      EXACT.cast(top).intoArray(outExponents, i);
    }
    Kernel.PORTABLE.combineWide(
        in, exponents, out, outExponents, bound, to, offsets, weights, first);
  }
}

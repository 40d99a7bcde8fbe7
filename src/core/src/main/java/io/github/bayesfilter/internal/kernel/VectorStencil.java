package io.github.bayesfilter.internal.kernel;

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
    int o0 = offsets[first];
    int o1 = offsets[first + 1];
    int o2 = offsets[first + 2];
    int o3 = offsets[first + 3];
    int o4 = offsets[first + 4];
    int bound = from + SPECIES.loopBound(to - from);
    // What is summed so far is a sixth term. At first there is none, and tap 0 stands in for it.
    double[] soFar = first == 0 ? in : out;
    double[] soFarExponents = first == 0 ? exponents : outExponents;
    int o5 = first == 0 ? o0 : 0;
    double w5 = first == 0 ? 0 : 1;
    double w0 = weights[first];
    double w1 = weights[first + 1];
    double w2 = weights[first + 2];
    double w3 = weights[first + 3];
    double w4 = weights[first + 4];
    for (int i = from; i < bound; i += LANES) {
      DoubleVector e0 = DoubleVector.fromArray(SPECIES, exponents, i + o0);
      DoubleVector e1 = DoubleVector.fromArray(SPECIES, exponents, i + o1);
      DoubleVector e2 = DoubleVector.fromArray(SPECIES, exponents, i + o2);
      DoubleVector e3 = DoubleVector.fromArray(SPECIES, exponents, i + o3);
      DoubleVector e4 = DoubleVector.fromArray(SPECIES, exponents, i + o4);
      DoubleVector e5 = DoubleVector.fromArray(SPECIES, soFarExponents, i + o5);
      DoubleVector top = e0.blend(e1, e0.lt(e1));
      top = top.blend(e2, top.lt(e2));
      top = top.blend(e3, top.lt(e3));
      top = top.blend(e4, top.lt(e4));
      top = top.blend(e5, top.lt(e5));
      DoubleVector sum = DoubleVector.zero(SPECIES);
      e0 = e0.sub(top).add(Doubles.SHIFTER);
      sum =
          sum.blend(
              e0.reinterpretAsLongs()
                  .lanewise(VectorOperators.LSHL, 52)
                  .reinterpretAsDoubles()
                  .fma(DoubleVector.fromArray(SPECIES, in, i + o0).mul(w0), sum),
              e0.compare(VectorOperators.GT, 0x1p52));
      e1 = e1.sub(top).add(Doubles.SHIFTER);
      sum =
          sum.blend(
              e1.reinterpretAsLongs()
                  .lanewise(VectorOperators.LSHL, 52)
                  .reinterpretAsDoubles()
                  .fma(DoubleVector.fromArray(SPECIES, in, i + o1).mul(w1), sum),
              e1.compare(VectorOperators.GT, 0x1p52));
      e2 = e2.sub(top).add(Doubles.SHIFTER);
      sum =
          sum.blend(
              e2.reinterpretAsLongs()
                  .lanewise(VectorOperators.LSHL, 52)
                  .reinterpretAsDoubles()
                  .fma(DoubleVector.fromArray(SPECIES, in, i + o2).mul(w2), sum),
              e2.compare(VectorOperators.GT, 0x1p52));
      e3 = e3.sub(top).add(Doubles.SHIFTER);
      sum =
          sum.blend(
              e3.reinterpretAsLongs()
                  .lanewise(VectorOperators.LSHL, 52)
                  .reinterpretAsDoubles()
                  .fma(DoubleVector.fromArray(SPECIES, in, i + o3).mul(w3), sum),
              e3.compare(VectorOperators.GT, 0x1p52));
      e4 = e4.sub(top).add(Doubles.SHIFTER);
      sum =
          sum.blend(
              e4.reinterpretAsLongs()
                  .lanewise(VectorOperators.LSHL, 52)
                  .reinterpretAsDoubles()
                  .fma(DoubleVector.fromArray(SPECIES, in, i + o4).mul(w4), sum),
              e4.compare(VectorOperators.GT, 0x1p52));
      e5 = e5.sub(top).add(Doubles.SHIFTER);
      sum =
          sum.blend(
              e5.reinterpretAsLongs()
                  .lanewise(VectorOperators.LSHL, 52)
                  .reinterpretAsDoubles()
                  .fma(DoubleVector.fromArray(SPECIES, soFar, i + o5).mul(w5), sum),
              e5.compare(VectorOperators.GT, 0x1p52));
      sum.intoArray(out, i);
      top.intoArray(outExponents, i);
    }
    Kernel.PORTABLE.combineWide(
        in, exponents, out, outExponents, bound, to, offsets, weights, first);
  }
}

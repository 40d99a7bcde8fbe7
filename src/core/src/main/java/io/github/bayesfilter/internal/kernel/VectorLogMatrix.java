package io.github.bayesfilter.internal.kernel;

import static io.github.bayesfilter.internal.kernel.VectorKernel.EXACT;
import static io.github.bayesfilter.internal.kernel.VectorKernel.LANES;
import static io.github.bayesfilter.internal.kernel.VectorKernel.SPECIES;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;

/** The max-product in panels of four vectors, and of two for the columns that are left. */
final class VectorLogMatrix extends LogMatrix {
  /**
   * Only AVX-512 has one instruction for the minimum of longs; elsewhere a comparison is faster.
   */
  private static final boolean BY_BITS = LANES > 4;

  private final double[][] wide;
  private final double[][] narrow;

  VectorLogMatrix(Matrix matrix) {
    super(matrix, false);
    int vectors = Math.ceilDiv(size, LANES);
    wide = new double[vectors / 4][];
    narrow = new double[(vectors % 4 + 1) / 2][];
    Arrays.setAll(wide, p -> panel(4 * p * LANES, 4 * LANES));
    Arrays.setAll(narrow, p -> panel((4 * wide.length + 2 * p) * LANES, 2 * LANES));
  }

  @Override
  public void maximise(double[] in, double[] out) {
    for (int p = 0; p < wide.length; p++) {
      fourVectors(wide[p], in, out, 4 * p * LANES);
    }
    for (int p = 0; p < narrow.length; p++) {
      twoVectors(narrow[p], in, out, (4 * wide.length + 2 * p) * LANES);
    }
  }

  private void fourVectors(double[] m, double[] in, double[] out, int first) {
    DoubleVector a = DoubleVector.broadcast(SPECIES, Double.NEGATIVE_INFINITY);
    DoubleVector b = a;
    DoubleVector c = a;
    DoubleVector d = a;
    for (int i = 0; i < size; i++) {
      DoubleVector x = DoubleVector.broadcast(SPECIES, in[i]);
      DoubleVector s = DoubleVector.fromArray(SPECIES, m, 4 * i * LANES).add(x);
      a =
          BY_BITS
              ? s.reinterpretAsLongs()
                  .min(EXACT.cast(a).reinterpretAsLongs())
                  .reinterpretAsDoubles()
              : s.blend(EXACT.cast(a), s.lt(EXACT.cast(a)));
      s = DoubleVector.fromArray(SPECIES, m, 4 * i * LANES + LANES).add(x);
      b =
          BY_BITS
              ? s.reinterpretAsLongs()
                  .min(EXACT.cast(b).reinterpretAsLongs())
                  .reinterpretAsDoubles()
              : s.blend(EXACT.cast(b), s.lt(EXACT.cast(b)));
      s = DoubleVector.fromArray(SPECIES, m, 4 * i * LANES + 2 * LANES).add(x);
      c =
          BY_BITS
              ? s.reinterpretAsLongs()
                  .min(EXACT.cast(c).reinterpretAsLongs())
                  .reinterpretAsDoubles()
              : s.blend(EXACT.cast(c), s.lt(EXACT.cast(c)));
      s = DoubleVector.fromArray(SPECIES, m, 4 * i * LANES + 3 * LANES).add(x);
      d =
          BY_BITS
              ? s.reinterpretAsLongs()
                  .min(EXACT.cast(d).reinterpretAsLongs())
                  .reinterpretAsDoubles()
              : s.blend(EXACT.cast(d), s.lt(EXACT.cast(d)));
    }
    EXACT.cast(d).intoArray(out, first + 3 * LANES);
    EXACT.cast(c).intoArray(out, first + 2 * LANES);
    EXACT.cast(b).intoArray(out, first + LANES);
    EXACT.cast(a).intoArray(out, first);
  }

  private void twoVectors(double[] m, double[] in, double[] out, int first) {
    DoubleVector a = DoubleVector.broadcast(SPECIES, Double.NEGATIVE_INFINITY);
    DoubleVector b = a;
    for (int i = 0; i < size; i++) {
      DoubleVector x = DoubleVector.broadcast(SPECIES, in[i]);
      DoubleVector s = DoubleVector.fromArray(SPECIES, m, 2 * i * LANES).add(x);
      a =
          BY_BITS
              ? s.reinterpretAsLongs()
                  .min(EXACT.cast(a).reinterpretAsLongs())
                  .reinterpretAsDoubles()
              : s.blend(EXACT.cast(a), s.lt(EXACT.cast(a)));
      s = DoubleVector.fromArray(SPECIES, m, 2 * i * LANES + LANES).add(x);
      b =
          BY_BITS
              ? s.reinterpretAsLongs()
                  .min(EXACT.cast(b).reinterpretAsLongs())
                  .reinterpretAsDoubles()
              : s.blend(EXACT.cast(b), s.lt(EXACT.cast(b)));
    }
    // A second vector past the end falls on the first, and is then overwritten.
    int second = Math.min(first + LANES, out.length - LANES);
    EXACT.cast(b).intoArray(out, second);
    EXACT.cast(a).intoArray(out, first);
  }
}

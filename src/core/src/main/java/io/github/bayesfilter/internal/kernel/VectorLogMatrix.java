package io.github.bayesfilter.internal.kernel;

import static io.github.bayesfilter.internal.kernel.VectorKernel.LANES;
import static io.github.bayesfilter.internal.kernel.VectorKernel.SPECIES;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;

/** The max-product in panels of four vectors, and of one for the columns that are left. */
final class VectorLogMatrix extends LogMatrix {
  /** See {@link VectorKernel#EXACT}. */
  private static final Class<? extends LongVector> BITS =
      DoubleVector.zero(SPECIES).reinterpretAsLongs().getClass();

  private final double[][] wide;
  private final double[][] narrow;

  VectorLogMatrix(Matrix matrix) {
    super(matrix, false);
    int vectors = (size + LANES - 1) / LANES;
    wide = new double[vectors / 4][];
    narrow = new double[vectors % 4][];
    Arrays.setAll(wide, p -> panel(4 * p * LANES, 4 * LANES));
    Arrays.setAll(narrow, p -> panel((4 * wide.length + p) * LANES, LANES));
  }

  private double[] panel(int first, int width) {
    double[] panel = new double[size * width];
    Arrays.setAll(
        panel,
        k ->
            first + k % width < size
                ? get(k / width, first + k % width)
                : Double.NEGATIVE_INFINITY);
    return panel;
  }

  @Override
  public void maximise(double[] in, double[] out) {
    for (int p = 0; p < wide.length; p++) {
      fourVectors(wide[p], in, out, 4 * p * LANES);
    }
    for (int p = 0; p < narrow.length; p++) {
      oneVector(narrow[p], in, out, (4 * wide.length + p) * LANES);
    }
  }

  private void fourVectors(double[] m, double[] in, double[] out, int first) {
    LongVector a = DoubleVector.zero(SPECIES).reinterpretAsLongs();
    LongVector b = a;
    LongVector c = a;
    LongVector d = a;
    for (int i = 0; i < size; i++) {
      DoubleVector x = DoubleVector.broadcast(SPECIES, in[i]);
      a =
          DoubleVector.fromArray(SPECIES, m, 4 * i * LANES)
              .add(x)
              .reinterpretAsLongs()
              .min(BITS.cast(a));
      b =
          DoubleVector.fromArray(SPECIES, m, 4 * i * LANES + LANES)
              .add(x)
              .reinterpretAsLongs()
              .min(BITS.cast(b));
      c =
          DoubleVector.fromArray(SPECIES, m, 4 * i * LANES + 2 * LANES)
              .add(x)
              .reinterpretAsLongs()
              .min(BITS.cast(c));
      d =
          DoubleVector.fromArray(SPECIES, m, 4 * i * LANES + 3 * LANES)
              .add(x)
              .reinterpretAsLongs()
              .min(BITS.cast(d));
    }
    BITS.cast(a).reinterpretAsDoubles().intoArray(out, first);
    BITS.cast(b).reinterpretAsDoubles().intoArray(out, first + LANES);
    BITS.cast(c).reinterpretAsDoubles().intoArray(out, first + 2 * LANES);
    BITS.cast(d).reinterpretAsDoubles().intoArray(out, first + 3 * LANES);
  }

  private void oneVector(double[] m, double[] in, double[] out, int first) {
    LongVector a = DoubleVector.zero(SPECIES).reinterpretAsLongs();
    for (int i = 0; i < size; i++) {
      a =
          DoubleVector.fromArray(SPECIES, m, i * LANES)
              .add(in[i])
              .reinterpretAsLongs()
              .min(BITS.cast(a));
    }
    BITS.cast(a).reinterpretAsDoubles().intoArray(out, first);
  }
}

package io.github.bayesfilter.internal.kernel;

import static io.github.bayesfilter.internal.kernel.VectorKernel.LANES;
import static io.github.bayesfilter.internal.kernel.VectorKernel.SPECIES;
import static io.github.bayesfilter.internal.kernel.VectorKernel.SWAP_1;
import static io.github.bayesfilter.internal.kernel.VectorKernel.SWAP_2;
import static io.github.bayesfilter.internal.kernel.VectorKernel.SWAP_4;

import jdk.incubator.vector.DoubleVector;
import org.jspecify.annotations.Nullable;

/** A matrix whose rows fit one vector of four or eight lanes, so that a step needs no loop. */
final class OneVectorMatrix extends StraightMatrix {
  OneVectorMatrix(double[][] rows) {
    super(rows, LANES);
  }

  @Override
  double run(double[] in, double[] predicted, double @Nullable [] likelihood) {
    double[] m = entries;
    DoubleVector d = DoubleVector.fromArray(SPECIES, m, (LANES - 1) * LANES).mul(in[LANES - 1]);
    DoubleVector c = DoubleVector.fromArray(SPECIES, m, (LANES - 2) * LANES).mul(in[LANES - 2]);
    DoubleVector b = DoubleVector.fromArray(SPECIES, m, (LANES - 3) * LANES).mul(in[LANES - 3]);
    DoubleVector a = DoubleVector.fromArray(SPECIES, m, (LANES - 4) * LANES).mul(in[LANES - 4]);
    if (LANES > 4) {
      d = DoubleVector.fromArray(SPECIES, m, 24).fma(DoubleVector.broadcast(SPECIES, in[3]), d);
      c = DoubleVector.fromArray(SPECIES, m, 16).fma(DoubleVector.broadcast(SPECIES, in[2]), c);
      b = DoubleVector.fromArray(SPECIES, m, 8).fma(DoubleVector.broadcast(SPECIES, in[1]), b);
      a = DoubleVector.fromArray(SPECIES, m, 0).fma(DoubleVector.broadcast(SPECIES, in[0]), a);
    }
    DoubleVector y = a.add(b).add(c.add(d));
    y.intoArray(predicted, 0);
    if (likelihood == null) {
      return 0;
    }
    y = y.mul(DoubleVector.fromArray(SPECIES, likelihood, 0));
    y.intoArray(in, 0);
    y = LANES > 4 ? y.add(y.rearrange(SWAP_4)) : y;
    y = y.add(y.rearrange(SWAP_2));
    return y.add(y.rearrange(SWAP_1)).lane(0);
  }
}

package io.github.bayesfilter.internal.kernel;

import static io.github.bayesfilter.internal.kernel.VectorKernel.SPECIES;
import static io.github.bayesfilter.internal.kernel.VectorKernel.SWAP_1;
import static io.github.bayesfilter.internal.kernel.VectorKernel.SWAP_2;

import jdk.incubator.vector.DoubleVector;
import org.jspecify.annotations.Nullable;

/** Five to eight states in two vectors of four lanes, so that a step needs no loop. */
final class TwoVectorMatrix extends StraightMatrix {
  TwoVectorMatrix(double[][] rows) {
    super(rows, 8);
  }

  @Override
  double run(double[] in, double[] predicted, double @Nullable [] likelihood) {
    double[] m = entries;
    DoubleVector x = DoubleVector.broadcast(SPECIES, in[7]);
    DoubleVector d = DoubleVector.fromArray(SPECIES, m, 60).mul(x);
    DoubleVector c = DoubleVector.fromArray(SPECIES, m, 56).mul(x);
    x = DoubleVector.broadcast(SPECIES, in[6]);
    DoubleVector b = DoubleVector.fromArray(SPECIES, m, 52).mul(x);
    DoubleVector a = DoubleVector.fromArray(SPECIES, m, 48).mul(x);
    x = DoubleVector.broadcast(SPECIES, in[5]);
    d = DoubleVector.fromArray(SPECIES, m, 44).fma(x, d);
    c = DoubleVector.fromArray(SPECIES, m, 40).fma(x, c);
    x = DoubleVector.broadcast(SPECIES, in[4]);
    b = DoubleVector.fromArray(SPECIES, m, 36).fma(x, b);
    a = DoubleVector.fromArray(SPECIES, m, 32).fma(x, a);
    x = DoubleVector.broadcast(SPECIES, in[3]);
    d = DoubleVector.fromArray(SPECIES, m, 28).fma(x, d);
    c = DoubleVector.fromArray(SPECIES, m, 24).fma(x, c);
    x = DoubleVector.broadcast(SPECIES, in[2]);
    b = DoubleVector.fromArray(SPECIES, m, 20).fma(x, b);
    a = DoubleVector.fromArray(SPECIES, m, 16).fma(x, a);
    x = DoubleVector.broadcast(SPECIES, in[1]);
    d = DoubleVector.fromArray(SPECIES, m, 12).fma(x, d);
    c = DoubleVector.fromArray(SPECIES, m, 8).fma(x, c);
    x = DoubleVector.broadcast(SPECIES, in[0]);
    b = DoubleVector.fromArray(SPECIES, m, 4).fma(x, b);
    a = DoubleVector.fromArray(SPECIES, m, 0).fma(x, a);
    b = b.add(d);
    a = a.add(c);
    b.intoArray(predicted, 4);
    a.intoArray(predicted, 0);
    if (likelihood == null) {
      return 0;
    }
    b = b.mul(DoubleVector.fromArray(SPECIES, likelihood, 4));
    a = a.mul(DoubleVector.fromArray(SPECIES, likelihood, 0));
    b.intoArray(in, 4);
    a.intoArray(in, 0);
    a = a.add(b);
    a = a.add(a.rearrange(SWAP_2));
    return a.add(a.rearrange(SWAP_1)).lane(0);
  }
}

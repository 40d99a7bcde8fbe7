package io.github.bayesfilter.internal.kernel;

import static io.github.bayesfilter.internal.kernel.VectorKernel.LANES;
import static io.github.bayesfilter.internal.kernel.VectorKernel.SPECIES;

import jdk.incubator.vector.DoubleVector;

/**
 * The vector layout: panels of columns, each stored row after row and summed in registers. A panel
 * is four vectors wide, except that the last may be narrower.
 */
final class PanelMatrix extends Matrix {
  private static final int WIDTH = 4 * LANES;

  private final int rows;
  private final int columns;
  private final double[] entries;

  PanelMatrix(double[][] source) {
    rows = (source.length + 1) & ~1;
    columns = (source.length + LANES - 1) / LANES * LANES;
    entries = new double[rows * columns];
    for (int first = 0; first < columns; first += WIDTH) {
      int width = Math.min(WIDTH, columns - first);
      for (int row = 0; row < source.length; row++) {
        System.arraycopy(source[row], first, entries, first * rows + row * width, width);
      }
    }
  }

  @Override
  public double get(int row, int column) {
    int first = column & -WIDTH;
    return entries[first * rows + row * Math.min(WIDTH, columns - first) + column - first];
  }

  @Override
  public int pieces() {
    return (columns + WIDTH - 1) / WIDTH;
  }

  @Override
  public void multiply(double[] in, double[] out, int piece) {
    int first = piece * WIDTH;
    int width = Math.min(WIDTH, columns - first);
    if (width == WIDTH) {
      fourVectors(in, out, first);
    } else {
      for (int column = 0; column < width; column += LANES) {
        oneVector(in, out, first + column, first * rows + column, width);
      }
    }
  }

  private void fourVectors(double[] in, double[] out, int first) {
    double[] m = entries;
    int start = first * rows;
    DoubleVector y0 = DoubleVector.zero(SPECIES);
    DoubleVector y1 = y0;
    DoubleVector y2 = y0;
    DoubleVector y3 = y0;
    for (int i = 0; i < rows; i++) {
      DoubleVector x = DoubleVector.broadcast(SPECIES, in[i]);
      int at = start + i * WIDTH;
      y0 = DoubleVector.fromArray(SPECIES, m, at).fma(x, y0);
      y1 = DoubleVector.fromArray(SPECIES, m, at + LANES).fma(x, y1);
      y2 = DoubleVector.fromArray(SPECIES, m, at + 2 * LANES).fma(x, y2);
      y3 = DoubleVector.fromArray(SPECIES, m, at + 3 * LANES).fma(x, y3);
    }
    y0.intoArray(out, first);
    y1.intoArray(out, first + LANES);
    y2.intoArray(out, first + 2 * LANES);
    y3.intoArray(out, first + 3 * LANES);
  }

  private void oneVector(double[] in, double[] out, int first, int start, int width) {
    double[] m = entries;
    DoubleVector y0 = DoubleVector.zero(SPECIES);
    DoubleVector y1 = y0;
    for (int i = 0; i < rows; i += 2) {
      int at = start + i * width;
      y0 = DoubleVector.fromArray(SPECIES, m, at).fma(DoubleVector.broadcast(SPECIES, in[i]), y0);
      y1 =
          DoubleVector.fromArray(SPECIES, m, at + width)
              .fma(DoubleVector.broadcast(SPECIES, in[i + 1]), y1);
    }
    y0.add(y1).intoArray(out, first);
  }
}

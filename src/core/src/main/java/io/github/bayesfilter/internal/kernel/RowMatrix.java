package io.github.bayesfilter.internal.kernel;

import java.util.Arrays;

/** The portable layout for larger sizes: separate rows, added to the output four at a time. */
final class RowMatrix extends Matrix {
  /** More columns than this would push the output out of the first cache. */
  private static final int WIDEST = 2048;

  private final int pieceColumns;
  private final double[][] rows;

  RowMatrix(double[][] rows) {
    super(rows);
    // Short runs of a row would defeat the prefetcher.
    pieceColumns = size < 384 ? size : Math.min(WIDEST, Kernel.padded((size + 1) / 2));
    this.rows = Arrays.copyOf(rows, (size + 3) & ~3);
    Arrays.fill(this.rows, size, this.rows.length, new double[Kernel.padded(size)]);
  }

  @Override
  public double get(int row, int column) {
    return rows[row][column];
  }

  @Override
  public int pieces() {
    return (size + pieceColumns - 1) / pieceColumns;
  }

  @Override
  public void multiply(double[] in, double[] out, int piece) {
    int from = piece * pieceColumns;
    multiplyColumns(in, out, from, Math.min(size, from + pieceColumns));
  }

  @Override
  public boolean multiplyWhole(double[] in, double[] out) {
    if (size <= WIDEST) {
      multiplyColumns(in, out, 0, size);
    }
    return size <= WIDEST;
  }

  private void multiplyColumns(double[] in, double[] out, int from, int to) {
    Arrays.fill(out, from, to, 0);
    for (int i = 0; i < rows.length; i += 4) {
      Rows.addFour(
          in[i],
          rows[i],
          in[i + 1],
          rows[i + 1],
          in[i + 2],
          rows[i + 2],
          in[i + 3],
          rows[i + 3],
          out,
          from,
          to);
    }
  }

  @Override
  public boolean multiplyMany(double[][] in, double[][] out, int count, double[] scratch) {
    for (double[] row : out) {
      Arrays.fill(row, 0, count, 0);
    }
    // Eight inputs stay in the first cache while the outputs pass by.
    for (int first = 0; first < rows.length; first += 8) {
      for (int to = 0; to < size; to++) {
        for (int i = first; i < Math.min(rows.length, first + 8); i += 4) {
          int last = size - 1;
          Rows.addFour(
              rows[i][to],
              in[i],
              rows[i + 1][to],
              in[Math.min(last, i + 1)],
              rows[i + 2][to],
              in[Math.min(last, i + 2)],
              rows[i + 3][to],
              in[Math.min(last, i + 3)],
              out[to],
              0,
              count);
        }
      }
    }
    return true;
  }
}

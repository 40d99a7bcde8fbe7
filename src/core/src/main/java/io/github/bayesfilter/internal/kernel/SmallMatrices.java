package io.github.bayesfilter.internal.kernel;

/** Matrices so small that straight scalar code beats any loop or vector, on both paths. */
final class SmallMatrices {
  private SmallMatrices() {}

  static final class Two extends Matrix {
    private final double m00;
    private final double m01;
    private final double m10;
    private final double m11;

    Two(double[][] rows) {
      m00 = rows[0][0];
      m01 = rows[0][1];
      m10 = rows[1][0];
      m11 = rows[1][1];
    }

    @Override
    public double get(int row, int column) {
      return row == 0 ? (column == 0 ? m00 : m01) : (column == 0 ? m10 : m11);
    }

    @Override
    public void multiply(double[] in, double[] out, int piece) {
      double x1 = in[1];
      double x0 = in[0];
      out[1] = x0 * m01 + x1 * m11;
      out[0] = x0 * m00 + x1 * m10;
    }

    @Override
    public double step(double[] belief, double[] likelihood, double[] predicted) {
      double l1 = likelihood[1];
      double l0 = likelihood[0];
      multiply(belief, predicted, 0);
      double y1 = predicted[1] * l1;
      double y0 = predicted[0] * l0;
      belief[1] = y1;
      belief[0] = y0;
      return y0 + y1;
    }
  }

  static final class Three extends Matrix {
    private final double[] m = new double[9];

    Three(double[][] rows) {
      for (int i = 0; i < 3; i++) {
        System.arraycopy(rows[i], 0, m, 3 * i, 3);
      }
    }

    @Override
    public double get(int row, int column) {
      return m[3 * row + column];
    }

    @Override
    public void multiply(double[] in, double[] out, int piece) {
      double x2 = in[2];
      double x1 = in[1];
      double x0 = in[0];
      double y2 = x2 * m[8] + x1 * m[5] + x0 * m[2];
      double y1 = x2 * m[7] + x1 * m[4] + x0 * m[1];
      double y0 = x2 * m[6] + x1 * m[3] + x0 * m[0];
      out[2] = y2;
      out[1] = y1;
      out[0] = y0;
    }

    @Override
    public double step(double[] belief, double[] likelihood, double[] predicted) {
      double l2 = likelihood[2];
      double l1 = likelihood[1];
      double l0 = likelihood[0];
      multiply(belief, predicted, 0);
      double y2 = predicted[2] * l2;
      double y1 = predicted[1] * l1;
      double y0 = predicted[0] * l0;
      belief[2] = y2;
      belief[1] = y1;
      belief[0] = y0;
      return y0 + y1 + y2;
    }
  }
}

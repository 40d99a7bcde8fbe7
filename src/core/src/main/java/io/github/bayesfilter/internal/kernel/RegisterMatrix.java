package io.github.bayesfilter.internal.kernel;

import org.jspecify.annotations.Nullable;

/**
 * The portable layout for small sizes, where a loop that C2 vectorises spends its time starting and
 * stopping: panels of eight columns, summed in scalar registers.
 */
final class RegisterMatrix extends Matrix {
  static final int MAX_SIZE = 24;

  private final double[][] panels;

  RegisterMatrix(double[][] rows) {
    super(rows);
    panels = new double[Kernel.padded(size) / 8][8 * size];
    for (int panel = 0; panel < panels.length; panel++) {
      for (int row = 0; row < size; row++) {
        System.arraycopy(rows[row], 8 * panel, panels[panel], 8 * row, 8);
      }
    }
  }

  @Override
  public double get(int row, int column) {
    return panels[column >> 3][8 * row + (column & 7)];
  }

  @Override
  public int column(int column, int[] states, double[] values) {
    return list(column, panels[column >> 3], column & 7, 8, states, values);
  }

  @Override
  public double step(double[] belief, double[] likelihood, double[] predicted) {
    return size <= 8
        ? multiplyPanel(panels[0], belief, predicted, 0, likelihood)
        : super.step(belief, likelihood, predicted);
  }

  @Override
  public void multiply(double[] in, double[] out, int piece) {
    for (int panel = 0; panel < panels.length; panel++) {
      multiplyPanel(panels[panel], in, out, 8 * panel, null);
    }
  }

  /** With a likelihood, this is the only panel, and the rest of the step follows at once. */
  private double multiplyPanel(
      double[] m, double[] in, double[] out, int first, double @Nullable [] likelihood) {
    double y0 = 0;
    double y1 = 0;
    double y2 = 0;
    double y3 = 0;
    double y4 = 0;
    double y5 = 0;
    double y6 = 0;
    double y7 = 0;
    for (int i = 0; i < size; i++) {
      double x = in[i];
      y0 += x * m[8 * i];
      y1 += x * m[8 * i + 1];
      y2 += x * m[8 * i + 2];
      y3 += x * m[8 * i + 3];
      y4 += x * m[8 * i + 4];
      y5 += x * m[8 * i + 5];
      y6 += x * m[8 * i + 6];
      y7 += x * m[8 * i + 7];
    }
    out[first] = y0;
    out[first + 1] = y1;
    out[first + 2] = y2;
    out[first + 3] = y3;
    out[first + 4] = y4;
    out[first + 5] = y5;
    out[first + 6] = y6;
    out[first + 7] = y7;
    if (likelihood == null) {
      return 0;
    }
    y7 *= likelihood[7];
    y6 *= likelihood[6];
    y5 *= likelihood[5];
    y4 *= likelihood[4];
    y3 *= likelihood[3];
    y2 *= likelihood[2];
    y1 *= likelihood[1];
    y0 *= likelihood[0];
    in[7] = y7;
    in[6] = y6;
    in[5] = y5;
    in[4] = y4;
    in[3] = y3;
    in[2] = y2;
    in[1] = y1;
    in[0] = y0;
    return ((y0 + y1) + (y2 + y3)) + ((y4 + y5) + (y6 + y7));
  }
}

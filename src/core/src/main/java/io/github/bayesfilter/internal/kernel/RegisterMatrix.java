package io.github.bayesfilter.internal.kernel;

/**
 * The portable layout for small sizes, where a loop that C2 vectorises spends its time starting and
 * stopping: panels of eight columns, summed in scalar registers.
 */
final class RegisterMatrix extends Matrix {
  static final int MAX_SIZE = 24;

  private final int size;
  private final double[][] panels;

  RegisterMatrix(double[][] rows) {
    size = rows.length;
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
  public void multiply(double[] in, double[] out, int piece) {
    for (int panel = 0; panel < panels.length; panel++) {
      multiplyPanel(panels[panel], in, out, 8 * panel);
    }
  }

  private void multiplyPanel(double[] m, double[] in, double[] out, int first) {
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
  }
}

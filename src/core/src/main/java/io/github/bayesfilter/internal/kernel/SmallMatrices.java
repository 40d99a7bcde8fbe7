package io.github.bayesfilter.internal.kernel;

import org.jspecify.annotations.Nullable;

/** Scalar code without loops. Indices count down, so that one bounds check serves each array. */
final class SmallMatrices {
  private SmallMatrices() {}

  static final class Two extends StraightMatrix {
    Two(double[][] rows) {
      super(rows, 2);
    }

    @Override
    double run(double[] x, double[] predicted, double @Nullable [] likelihood) {
      double[] m = entries;
      double y1 = x[1] * m[3] + x[0] * m[1];
      double y0 = x[1] * m[2] + x[0] * m[0];
      predicted[1] = y1;
      predicted[0] = y0;
      if (likelihood == null) {
        return 0;
      }
      y1 *= likelihood[1];
      y0 *= likelihood[0];
      x[1] = y1;
      x[0] = y0;
      return y1 + y0;
    }
  }

  static final class Three extends StraightMatrix {
    Three(double[][] rows) {
      super(rows, 3);
    }

    @Override
    double run(double[] x, double[] predicted, double @Nullable [] likelihood) {
      double[] m = entries;
      double y2 = x[2] * m[8] + x[1] * m[5] + x[0] * m[2];
      double y1 = x[2] * m[7] + x[1] * m[4] + x[0] * m[1];
      double y0 = x[2] * m[6] + x[1] * m[3] + x[0] * m[0];
      predicted[2] = y2;
      predicted[1] = y1;
      predicted[0] = y0;
      if (likelihood == null) {
        return 0;
      }
      y2 *= likelihood[2];
      y1 *= likelihood[1];
      y0 *= likelihood[0];
      x[2] = y2;
      x[1] = y1;
      x[0] = y0;
      return y2 + y1 + y0;
    }
  }

  static final class Four extends StraightMatrix {
    Four(double[][] rows) {
      super(rows, 4);
    }

    @Override
    double run(double[] x, double[] predicted, double @Nullable [] likelihood) {
      double[] m = entries;
      double y3 = (x[3] * m[15] + x[2] * m[11]) + (x[1] * m[7] + x[0] * m[3]);
      double y2 = (x[3] * m[14] + x[2] * m[10]) + (x[1] * m[6] + x[0] * m[2]);
      double y1 = (x[3] * m[13] + x[2] * m[9]) + (x[1] * m[5] + x[0] * m[1]);
      double y0 = (x[3] * m[12] + x[2] * m[8]) + (x[1] * m[4] + x[0] * m[0]);
      predicted[3] = y3;
      predicted[2] = y2;
      predicted[1] = y1;
      predicted[0] = y0;
      if (likelihood == null) {
        return 0;
      }
      y3 *= likelihood[3];
      y2 *= likelihood[2];
      y1 *= likelihood[1];
      y0 *= likelihood[0];
      x[3] = y3;
      x[2] = y2;
      x[1] = y1;
      x[0] = y0;
      return (y3 + y2) + (y1 + y0);
    }
  }

  static final class Five extends StraightMatrix {
    Five(double[][] rows) {
      super(rows, 5);
    }

    @Override
    double run(double[] x, double[] predicted, double @Nullable [] likelihood) {
      double[] m = entries;
      double y4 = (x[4] * m[24] + x[3] * m[19]) + (x[2] * m[14] + x[1] * m[9] + x[0] * m[4]);
      double y3 = (x[4] * m[23] + x[3] * m[18]) + (x[2] * m[13] + x[1] * m[8] + x[0] * m[3]);
      double y2 = (x[4] * m[22] + x[3] * m[17]) + (x[2] * m[12] + x[1] * m[7] + x[0] * m[2]);
      double y1 = (x[4] * m[21] + x[3] * m[16]) + (x[2] * m[11] + x[1] * m[6] + x[0] * m[1]);
      double y0 = (x[4] * m[20] + x[3] * m[15]) + (x[2] * m[10] + x[1] * m[5] + x[0] * m[0]);
      predicted[4] = y4;
      predicted[3] = y3;
      predicted[2] = y2;
      predicted[1] = y1;
      predicted[0] = y0;
      if (likelihood == null) {
        return 0;
      }
      y4 *= likelihood[4];
      y3 *= likelihood[3];
      y2 *= likelihood[2];
      y1 *= likelihood[1];
      y0 *= likelihood[0];
      x[4] = y4;
      x[3] = y3;
      x[2] = y2;
      x[1] = y1;
      x[0] = y0;
      return (y4 + y3) + (y2 + y1 + y0);
    }
  }
}

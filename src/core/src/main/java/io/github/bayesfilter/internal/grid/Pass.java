package io.github.bayesfilter.internal.grid;

import io.github.bayesfilter.internal.kernel.Kernel;
import java.util.Arrays;

/** Moves mass along one axis, in plain doubles, wide numbers or the max-product's logarithms. */
final class Pass {
  enum Form {
    PLAIN,
    WIDE,
    MAX
  }

  /** Values, with their exponents if they are wide. */
  static final class Buffer {
    double[] values = {};
    double[] exponents = {};

    Buffer set(double[] newValues, double[] newExponents) {
      values = newValues;
      exponents = newExponents;
      return this;
    }
  }

  final Lines lines;
  final Taps[] taps;
  private final Neighbours neighbours = new Neighbours();

  Pass(Lines lines) {
    this.lines = lines;
    taps = new Taps[lines.slices];
    Arrays.setAll(taps, slice -> new Taps());
  }

  boolean isStill() {
    for (Taps slice : taps) {
      if (!slice.isStill()) {
        return false;
      }
    }
    return true;
  }

  double leastPositive() {
    double least = 1;
    for (Taps slice : taps) {
      least = Math.min(least, slice.leastPositive());
    }
    return least;
  }

  /** Writes every free cell of the output. */
  void run(Form form, boolean forward, Buffer in, Buffer out) {
    Neighbours near = neighbours;
    for (int b = 0; b < lines.boxes.size(); b++) {
      Lines.Box box = lines.boxes.get(b);
      for (int place = 0; place < box.stretch.length(); place += near.span) {
        int position = near.list(lines, box.stretch, taps[box.stretch.slice()], place, forward);
        for (int k = 0; form == Form.MAX && k < near.count; k++) {
          near.weights[k] = Math.log(near.weights[k]);
        }
        // Where the box is as wide as the block, the rows of a span join into one run.
        boolean joined = box.width == lines.stride;
        int length = joined ? near.span * box.width : box.width;
        for (int row = 0; row < (joined ? 1 : near.span); row++) {
          int at = box.origin + (position + row) * lines.stride;
          runs(form, in, out, at, length, box);
        }
      }
    }
  }

  private void runs(Form form, Buffer in, Buffer out, int first, int length, Lines.Box box) {
    int[] offsets = neighbours.offsets;
    double[] weights = neighbours.weights;
    int count = neighbours.count;
    for (int repeat = 0, at = first; repeat < box.repeats; repeat++, at += box.spacing) {
      if (form == Form.MAX) {
        maximise(in.values, out.values, at, at + length);
      } else if (form == Form.WIDE && count == 0) {
        Arrays.fill(out.values, at, at + length, 0);
        Arrays.fill(out.exponents, at, at + length, Double.NEGATIVE_INFINITY);
      } else if (form == Form.WIDE) {
        Kernel kernel = length < 8 ? Kernel.PORTABLE : Kernel.ACTIVE;
        for (int k = 0; k < count; k += Kernel.TAPS) {
          kernel.combineWide(
              in.values,
              in.exponents,
              out.values,
              out.exponents,
              at,
              at + length,
              offsets,
              weights,
              k);
        }
      } else if (length == 1) {
        double sum = 0;
        for (int k = 0; k < count; k++) {
          sum += in.values[at + offsets[k]] * weights[k];
        }
        out.values[at] = sum;
      } else {
        for (int k = 0; k == 0 || k < count; k += Kernel.TAPS) {
          Kernel.ACTIVE.combine(in.values, out.values, at, at + length, offsets, weights, k, count);
        }
      }
    }
  }

  private void maximise(double[] in, double[] out, int from, int to) {
    Arrays.fill(out, from, to, Double.NEGATIVE_INFINITY);
    for (int k = 0; k < neighbours.count; k++) {
      int offset = neighbours.offsets[k];
      double log = neighbours.weights[k];
      for (int i = from; i < to; i++) {
        out[i] = Math.max(out[i], in[i + offset] + log);
      }
    }
  }

  /** Returns the neighbours of one free cell. */
  Neighbours around(int cell, boolean sources) {
    int position = cell / lines.stride % lines.cells;
    Lines.Stretch stretch = lines.stretchAt(cell - position * lines.stride, position);
    int place = Math.floorMod(position - stretch.start(), lines.cells);
    neighbours.list(lines, stretch, taps[stretch.slice()], place, sources);
    return neighbours;
  }
}

package io.github.bayesfilter.grid;

import io.github.bayesfilter.internal.Limits;
import java.util.BitSet;
import java.util.List;

/** The numbering of a grid's cells, with the last axis varying fastest. */
final class Lattice {
  private static final int MAX_AXES = 8;

  final List<Axis> axes;
  final int[] cells;
  final int[] strides;
  final int size;

  /** The cells that the grid's map blocks. They play no part in comparing cells. */
  final BitSet blocked;

  Lattice(List<Axis> axes, BitSet blocked) {
    this.blocked = blocked;
    if (axes.isEmpty() || axes.size() > MAX_AXES) {
      throw new IllegalArgumentException("Got " + axes.size() + " axes; expected 1 to " + MAX_AXES);
    }
    if (axes.stream().map(Axis::name).distinct().count() < axes.size()) {
      throw new IllegalArgumentException("Two axes have one name: " + names(axes));
    }
    this.axes = axes;
    cells = axes.stream().mapToInt(Axis::cells).toArray();
    strides = new int[cells.length];
    long product = 1;
    for (int axis = cells.length - 1; axis >= 0; axis--) {
      strides[axis] = (int) product;
      product *= cells[axis];
      Limits.requireAtMost(product, Limits.STATES, "cells");
    }
    size = (int) product;
  }

  private static List<String> names(List<Axis> axes) {
    return axes.stream().map(Axis::name).toList();
  }

  int indexOf(Axis axis) {
    int index = axes.indexOf(axis);
    if (index < 0) {
      throw new IllegalArgumentException("Unknown " + axis + "; expected one of " + names(axes));
    }
    return index;
  }

  int position(int cell, int axis) {
    return cell / strides[axis] % cells[axis];
  }

  boolean sameAxes(Lattice other) {
    return axes.equals(other.axes);
  }
}

package io.github.bayesfilter.internal.grid;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The free stretches of a grid along one axis, gathered into boxes that move alike, so that a pass
 * works on long runs of memory. It is immutable.
 */
public final class Lines {
  final int cells;
  final int stride;
  final int slices;
  final List<Box> boxes = new ArrayList<>();
  private final boolean wraps;
  private final int sliceStride;
  private final BitSet blocked;

  /**
   * The cells between two obstacles, or a whole ring.
   *
   * @param start the position of the first on the axis; the stretch may cross a wrapping axis's
   *     seam
   * @param slice the cell of the driving axis, which picks the taps
   */
  record Stretch(int start, int length, boolean ring, int slice) {}

  /** One stretch in {@code width} adjacent lines, all repeated at a fixed spacing. */
  static final class Box {
    final Stretch stretch;

    /** The index of position 0 of the first line. */
    final int origin;

    int width = 1;
    int repeats = 1;
    int spacing;

    Box(Stretch stretch, int origin) {
      this.stretch = stretch;
      this.origin = origin;
    }
  }

  private record Shape(Stretch stretch, int width) {}

  /** Finds the lines along an axis, whose taps depend on the cell of a driving axis, or -1. */
  public Lines(int[] shape, int axis, boolean wraps, int driver, BitSet blocked) {
    this.wraps = wraps;
    this.blocked = blocked;
    cells = shape[axis];
    stride = strideOf(shape, axis);
    slices = driver < 0 ? 1 : shape[driver];
    sliceStride = strideOf(shape, driver);
    Map<Shape, Box> repeatable = new HashMap<>();
    for (int block = 0; block < strideOf(shape, -1); block += cells * stride) {
      for (Box box : boxesOfBlock(block)) {
        Shape key = new Shape(box.stretch, box.width);
        Box like = repeatable.get(key);
        if (like != null
            && (like.repeats == 1 || box.origin == like.origin + like.repeats * like.spacing)) {
          like.spacing = (box.origin - like.origin) / like.repeats++;
        } else {
          repeatable.put(key, box);
          boxes.add(box);
        }
      }
    }
  }

  private static int strideOf(int[] shape, int axis) {
    return Arrays.stream(shape, axis + 1, shape.length).reduce(1, (a, b) -> a * b);
  }

  private List<Box> boxesOfBlock(int block) {
    List<Box> found = new ArrayList<>();
    Map<Stretch, Box> growing = new HashMap<>();
    for (int origin = block; origin < block + stride; origin++) {
      for (int position = 0; position < cells; position++) {
        if (!isBlocked(origin, position)) {
          Stretch stretch = stretchAt(origin, position);
          // A stretch across the seam is met twice, and counts where it starts.
          if (stretch.start == position) {
            Box box = growing.get(stretch);
            if (box != null && box.origin + box.width == origin) {
              box.width++;
            } else {
              found.add(new Box(stretch, origin));
              growing.put(stretch, found.getLast());
            }
          }
          position = stretch.start + stretch.length - (stretch.start > position ? cells : 0);
        }
      }
    }
    return found;
  }

  /** Returns the stretch that holds a free cell. */
  Stretch stretchAt(int origin, int position) {
    int slice = origin / sliceStride % slices;
    if (blocked.isEmpty()) {
      return new Stretch(0, cells, wraps, slice);
    }
    int end = position;
    while (end - position < cells && !isBlocked(origin, end)) {
      end++;
    }
    if (end - position == cells && wraps) {
      return new Stretch(0, cells, true, slice);
    }
    int start = position;
    while (!isBlocked(origin, start - 1)) {
      start--;
    }
    return new Stretch(Math.floorMod(start, cells), end - start, false, slice);
  }

  private boolean isBlocked(int origin, int position) {
    return (!wraps && (position < 0 || position >= cells))
        || blocked.get(origin + Math.floorMod(position, cells) * stride);
  }
}

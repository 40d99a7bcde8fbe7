package io.github.bayesfilter.internal.grid;

import io.github.bayesfilter.internal.grid.Lines.Stretch;
import io.github.bayesfilter.internal.kernel.Kernel;

/** The cells of a stretch that one cell gets mass from, or gives it to, with their chances. */
final class Neighbours {
  /** Distances in memory from the cell, and chances; both are padded as the kernel asks. */
  int[] offsets = {};

  double[] weights = {};
  int count;

  /** How many cells from this one on have the same offsets and chances. */
  int span;

  /**
   * Lists the neighbours of the cell at a place in a stretch, and returns its position on the axis.
   *
   * @param sources whether to list where mass comes from, rather than where it goes
   */
  int list(Lines lines, Stretch stretch, Taps taps, int place, boolean sources) {
    int length = stretch.length();
    int room =
        Math.max(
                taps.count,
                stretch.ring() ? 0 : Math.min(length, Math.abs(taps.first) + taps.count))
            + Kernel.TAPS;
    if (offsets.length < room) {
      offsets = new int[2 * room];
      weights = new double[2 * room];
    }
    count = 0;
    span = length - place;
    if (stretch.ring()) {
      aroundRing(taps, place, length, sources ? -1 : 1);
    } else if (!sources) {
      targets(taps, place, length);
    } else if (place == 0 || place == length - 1) {
      sourcesAtWall(taps, place, length);
    } else {
      sourcesInside(taps, place, length);
    }
    // So far the offsets are places in the stretch.
    int position = positionOf(lines, stretch, place);
    for (int k = 0; k < count; k++) {
      offsets[k] = (positionOf(lines, stretch, offsets[k]) - position) * lines.stride;
    }
    for (int k = count; k < count + Kernel.TAPS; k++) {
      offsets[k] = count == 0 ? 0 : offsets[count - 1];
      weights[k] = 0;
    }
    return position;
  }

  private int positionOf(Lines lines, Stretch stretch, int place) {
    int position = stretch.start() + place;
    position -= position < lines.cells ? 0 : lines.cells;
    span = Math.min(span, lines.cells - position);
    return position;
  }

  private void aroundRing(Taps taps, int place, int length, int direction) {
    for (int k = 0; k < Math.min(length, taps.count); k++) {
      for (int turn = k; turn < taps.count; turn += length) {
        add(Math.floorMod(place + direction * (taps.first + k), length), taps.weights[turn]);
      }
    }
  }

  private void targets(Taps taps, int place, int length) {
    for (int k = 0; k < taps.count; k++) {
      int target = place + taps.first + k;
      span = Math.min(span, target > 0 && target < length - 1 ? length - 1 - target : 1);
      add(Math.max(0, Math.min(length - 1, target)), taps.weights[k]);
    }
  }

  private void sourcesInside(Taps taps, int place, int length) {
    span--;
    for (int k = 0; k < taps.count; k++) {
      int source = place - taps.first - k;
      if (source < 0) {
        span = Math.min(span, -source);
      } else if (source < length) {
        span = Math.min(span, length - source);
        add(source, taps.weights[k]);
      }
    }
  }

  /** A wall's cell gets every move that reaches or passes it. Far cells are listed first. */
  private void sourcesAtWall(Taps taps, int place, int length) {
    span = 1;
    int toward = place == 0 ? -1 : 1;
    int k = place == 0 ? 0 : taps.count - 1;
    double reaching = 0;
    for (int distance = Math.clamp((long) toward * (taps.first + k), 0, length - 1);
        distance >= 0;
        distance--) {
      for (;
          k >= 0 && k < taps.count && (length == 1 || toward * (taps.first + k) >= distance);
          k -= toward) {
        reaching += taps.weights[k];
      }
      add(place - toward * distance, reaching);
    }
  }

  private void add(int place, double weight) {
    if (count > 0 && offsets[count - 1] == place) {
      weights[count - 1] += weight;
    } else if (weight > 0) {
      offsets[count] = place;
      weights[count++] = weight;
    }
  }
}

package io.github.bayesfilter.examples.intent;

import java.util.List;

/** A step of the grasper, and the key that asks for it. */
enum Move {
  LEFT('a', -1, 0, 0),
  RIGHT('d', 1, 0, 0),
  BACK('s', 0, -1, 0),
  FORWARD('w', 0, 1, 0),
  DOWN('f', 0, 0, -1),
  UP('r', 0, 0, 1);

  static final List<Move> ALL = List.of(values());

  final char key;
  final int dx;
  final int dy;
  final int dz;

  Move(char key, int dx, int dy, int dz) {
    this.key = key;
    this.dx = dx;
    this.dy = dy;
    this.dz = dz;
  }
}

package io.github.bayesfilter.examples.intent;

/** A place over the table, in centimetres. */
record Spot(int x, int y, int z) {
  static final Spot CORNER = new Spot(80, 60, 30);

  /** Returns the place after a move, which stops at the edge of the space. */
  Spot after(Move move, int centimetres) {
    return new Spot(
        within(x + centimetres * move.dx, CORNER.x),
        within(y + centimetres * move.dy, CORNER.y),
        within(z + centimetres * move.dz, CORNER.z));
  }

  private static int within(int value, int largest) {
    return Math.clamp(value, 0, largest);
  }

  int squaredDistance(Spot other) {
    return (x - other.x) * (x - other.x)
        + (y - other.y) * (y - other.y)
        + (z - other.z) * (z - other.z);
  }

  double metresTo(Spot other) {
    return Math.sqrt(squaredDistance(other)) / 100;
  }

  /** Returns by how many metres a move brings this place closer to another. */
  double gain(Move move, int centimetres, Spot target) {
    return metresTo(target) - after(move, centimetres).metresTo(target);
  }

  /** Returns the move that gains most. */
  Move towards(Spot target) {
    int dx = target.x - x;
    int dy = target.y - y;
    int dz = target.z - z;
    if (Math.abs(dx) >= Math.max(Math.abs(dy), Math.abs(dz))) {
      return dx < 0 ? Move.LEFT : Move.RIGHT;
    }
    return Math.abs(dy) >= Math.abs(dz)
        ? (dy < 0 ? Move.BACK : Move.FORWARD)
        : (dz < 0 ? Move.DOWN : Move.UP);
  }

  @Override
  public String toString() {
    return "(" + x + ", " + y + ", " + z + ") cm";
  }
}

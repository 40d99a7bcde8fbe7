package io.github.bayesfilter.planning.bounds;

import org.jspecify.annotations.Nullable;

/** Both bounds at one belief, and how far each set had grown when they were found. */
final class Estimate {
  double lower = Double.NEGATIVE_INFINITY;
  @Nullable Alpha alpha;
  long lowerSeen = -1;
  double upper = Double.POSITIVE_INFINITY;
  long upperSeen = -1;
}

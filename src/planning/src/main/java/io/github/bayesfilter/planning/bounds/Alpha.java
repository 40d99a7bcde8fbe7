package io.github.bayesfilter.planning.bounds;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The value, in each of some states, of a plan that starts with an action. */
public final class Alpha {
  private static final Alpha[] NONE = {};

  /** The index of the action. */
  public final int action;

  final double[] values;

  /** The region of a vector that came from a backup. */
  final @Nullable Region region;

  /** The vector of each branch, which a policy needs to earn what this one promises. */
  Alpha[] plans;

  /** A vector that is at least as good in every state, and serves in this one's place. */
  private @Nullable Alpha heir;

  /** Takes over the values of a plan that needs no other. */
  public Alpha(int action, double[] values) {
    this(action, values, null, NONE);
  }

  Alpha(int action, double[] values, @Nullable Region region, Alpha[] plans) {
    this.action = action;
    this.values = values;
    this.region = region;
    this.plans = plans;
  }

  /** Hands this vector's place to a newer one, if that is nowhere worse. */
  void yieldTo(Alpha other) {
    int s = 0;
    while (s < values.length && values[s] <= other.values[s]) {
      s++;
    }
    if (s == values.length && heir == null && other.heir == null && !other.equals(this)) {
      heir = other;
      plans = NONE;
    }
  }

  Alpha current() {
    Alpha last = this;
    while (last.heir != null) {
      last = last.heir;
    }
    heir = heir == null ? null : last;
    return last;
  }

  long bytes() {
    return 80 + 8L * values.length + 4L * plans.length;
  }

  /** Returns some vectors and all that their plans go on with, in a fixed order. */
  static Set<Alpha> withPlans(Stream<Alpha> first) {
    Set<Alpha> all = new LinkedHashSet<>();
    Deque<Alpha> waiting =
        first
            .map(Alpha::current)
            .filter(all::add)
            .collect(Collectors.toCollection(ArrayDeque::new));
    while (!waiting.isEmpty()) {
      Alpha[] next = waiting.remove().plans;
      for (int b = 0; b < next.length; b++) {
        next[b] = next[b].current();
        if (all.add(next[b])) {
          waiting.add(next[b]);
        }
      }
    }
    return all;
  }
}

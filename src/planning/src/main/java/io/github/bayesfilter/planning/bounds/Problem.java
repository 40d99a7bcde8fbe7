package io.github.bayesfilter.planning.bounds;

import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.engine.Workspace;
import io.github.bayesfilter.internal.Limits;
import io.github.bayesfilter.internal.kernel.Kernel;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A POMDP over indices, whose rewards are maximised. */
public final class Problem {
  final int size;
  final Transition[] moves;

  /** By action and state. */
  final double[][] rewards;

  final double discount;

  /** The number of steps, or 0 if there is no end. */
  final int horizon;

  final double leastReward;
  final double largestReward;

  /** The least size of a reward that is not zero. */
  final double finestReward;

  final Workspace workspace;
  private final IntFunction<Sights> source;
  private final @Nullable Sights[] sights;

  /** Creates a problem, which asks for an action's observations only when it needs them. */
  public Problem(
      Transition[] moves,
      double[][] rewards,
      double discount,
      int horizon,
      IntFunction<Sights> source) {
    size = moves[0].size();
    this.moves = moves;
    this.rewards = rewards;
    this.discount = discount;
    this.horizon = horizon;
    this.source = source;
    sights = new Sights[moves.length];
    workspace = new Workspace(size);
    DoubleSummaryStatistics all =
        Arrays.stream(rewards).flatMapToDouble(Arrays::stream).summaryStatistics();
    leastReward = all.getMin();
    largestReward = all.getMax();
    finestReward =
        Arrays.stream(rewards)
            .flatMapToDouble(Arrays::stream)
            .map(Math::abs)
            .filter(r -> r > 0)
            .min()
            .orElse(1);
    Limits.requireMemory(
        24L * stages() * moves.length * Kernel.padded(size),
        "values for each step, action and state");
  }

  Sights sights(int action) {
    Sights known = sights[action];
    if (known == null) {
      known = source.apply(action);
      sights[action] = known;
    }
    return known;
  }

  /** Returns how many steps have values of their own. */
  int stages() {
    return Math.max(1, horizon);
  }

  /** Returns the stage after one, or -1 after the last. */
  int after(int stage) {
    return horizon == 0 ? 0 : stage + 1 < horizon ? stage + 1 : -1;
  }

  /** Returns the return of a reward of 1 at each step from a stage on. */
  double lifetime(int stage) {
    return discount == 1
        ? horizon - stage
        : (horizon == 0 ? 1 : 1 - Math.pow(discount, horizon - stage)) / (1 - discount);
  }
}

package io.github.bayesfilter.planning;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A history in a search tree: the mean return of each action after it, and where those led. */
final class SearchNode<A, Z> {
  final List<A> actions;
  final int[] counts;
  final double[] means;
  int visits;

  /** One over the root of each count. */
  private final double[] doubts;

  private final Map<Branch<Z>, SearchNode<A, Z>> children = new HashMap<>(2);

  private record Branch<Z>(int action, Z observation) {}

  SearchNode(List<A> actions) {
    this.actions = actions;
    counts = new int[actions.size()];
    means = new double[counts.length];
    doubts = new double[counts.length];
  }

  static <S, A> List<A> legalActions(Simulation<S, A, ?> world, S state) {
    List<A> legal = world.legalActions(state);
    if (legal.isEmpty()) {
      throw new IllegalArgumentException(
          "No action is legal in state "
              + state
              + "; end the episode on the step that leads there");
    }
    return legal;
  }

  /** Returns an action not yet tried, or else the one with the largest upper confidence bound. */
  int choose(double exploration, RandomGenerator random) {
    if (visits < counts.length) {
      int skip = random.nextInt(counts.length - visits);
      int action = 0;
      while (counts[action] > 0 || skip-- > 0) {
        action++;
      }
      return action;
    }
    double bonus = exploration * Math.sqrt(Math.log(visits + 1.0));
    int best = 0;
    for (int a = 1; a < counts.length; a++) {
      best = means[a] + bonus * doubts[a] > means[best] + bonus * doubts[best] ? a : best;
    }
    return best;
  }

  void record(int action, double value) {
    visits++;
    means[action] += (value - means[action]) / ++counts[action];
    doubts[action] = 1 / Math.sqrt(counts[action]);
  }

  int best() {
    int best = 0;
    for (int a = 1; a < counts.length; a++) {
      best = counts[a] > 0 && (counts[best] == 0 || means[a] > means[best]) ? a : best;
    }
    return best;
  }

  @Nullable SearchNode<A, Z> child(int action, Z observation) {
    return children.get(new Branch<>(action, observation));
  }

  void attach(int action, Z observation, SearchNode<A, Z> child) {
    children.put(new Branch<>(action, observation), child);
  }
}

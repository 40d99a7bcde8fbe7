package io.github.bayesfilter.planning;

import io.github.bayesfilter.internal.Checks;
import io.github.bayesfilter.internal.Limits;
import java.time.Duration;
import java.util.Objects;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Partially observable Monte-Carlo planning (Silver and Veness): before each action it searches a
 * tree of histories from states drawn from the belief, and keeps the branch that comes true. Make
 * one for each episode.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 * @param <Z> the type of observations
 */
public final class Pomcp<S, A, Z> implements Agent<A, Z> {
  /** A search without a count of simulations ends after this many. */
  private static final int MOST_SIMULATIONS = 1 << 30;

  private final Simulation<S, A, Z> world;
  private final Tracker<S, A, Z> belief;
  private final RandomGenerator random;
  private final double discount;
  private final double sign;
  private Rollout<S> rollout;
  private int simulations = 1_000;
  private long nanos = Long.MAX_VALUE;
  private int depth;
  private double exploration = Double.NaN;
  private @Nullable SearchNode<A, Z> root;
  private long steps;
  private int lastSimulations;

  /** The extremes of the returns so far, whose range is the default exploration. */
  private double least = Double.POSITIVE_INFINITY;

  private double largest = Double.NEGATIVE_INFINITY;

  /** How many nodes this search may still add. */
  private long room;

  private Pomcp(Simulation<S, A, Z> world, Tracker<S, A, Z> belief, RandomGenerator random) {
    this.world = world;
    this.belief = belief;
    this.random = random;
    discount = Pomdp.checkedDiscount(world.discount());
    sign = world.minimises() ? -1 : 1;
    rollout = Rollout.uniform(world);
    depth = discount < 1 ? (int) Math.clamp(Math.log(0.01) / Math.log(discount), 1, 1_000) : 1_000;
  }

  /**
   * Returns a planner with 1,000 simulations a move and uniform rollouts.
   *
   * @throws IllegalArgumentException if the discount is not from 0 to 1
   */
  public static <S, A, Z> Pomcp<S, A, Z> of(
      Simulation<S, A, Z> world, Tracker<S, A, Z> belief, RandomGenerator random) {
    return new Pomcp<>(world, belief, random);
  }

  /**
   * Searches for this many simulations a move, instead of for a time.
   *
   * @throws IllegalArgumentException if it is not from 1 to 2^30
   */
  public Pomcp<S, A, Z> simulations(int count) {
    Checks.requirePositive(count, "simulations");
    Limits.requireAtMost(count, MOST_SIMULATIONS, "simulations");
    simulations = count;
    nanos = Long.MAX_VALUE;
    return this;
  }

  /**
   * Searches for this long a move, instead of for a count.
   *
   * @throws IllegalArgumentException if it is negative
   */
  public Pomcp<S, A, Z> timeLimit(Duration limit) {
    nanos = Solver.nanos(limit);
    simulations = MOST_SIMULATIONS;
    return this;
  }

  /**
   * Looks this many steps ahead; by default until the discount falls to 0.01, and at most 1,000.
   *
   * @throws IllegalArgumentException if it is not from 1 to 2,000
   */
  public Pomcp<S, A, Z> depth(int count) {
    Checks.requirePositive(count, "The depth");
    Limits.requireAtMost(count, 2_000, "steps of depth");
    depth = count;
    return this;
  }

  /**
   * Sets c in the choice {@code mean + c sqrt(ln N / n)}; by default, the range of the returns
   * seen.
   *
   * @throws IllegalArgumentException if it is negative or not finite
   */
  public Pomcp<S, A, Z> exploration(double c) {
    if (!Checks.isWeight(c)) {
      throw new IllegalArgumentException(
          "The exploration is " + c + "; expected a finite number >= 0");
    }
    exploration = c;
    return this;
  }

  /** Sets how the return beyond the tree is estimated. */
  public Pomcp<S, A, Z> rollout(Rollout<S> estimate) {
    rollout = Objects.requireNonNull(estimate, "estimate");
    return this;
  }

  /**
   * Searches, and returns the action with the best mean.
   *
   * @throws IllegalArgumentException if a reward is not finite, or no action is legal
   * @throws IllegalStateException if the horizon is reached
   */
  @Override
  public A act() {
    long began = System.nanoTime();
    int ahead =
        world.horizon() == Integer.MAX_VALUE
            ? depth
            : (int) Math.min(depth, world.horizon() - steps);
    if (ahead < 1) {
      throw new IllegalStateException("The horizon of " + world.horizon() + " steps is reached");
    }
    SearchNode<A, Z> top = root;
    if (top == null || top.visits >= MOST_SIMULATIONS) {
      top = new SearchNode<>(SearchNode.legalActions(world, belief.sample(random)));
      root = top;
    }
    room = Runtime.getRuntime().maxMemory() / 4 / (300 + 20L * world.actions().size()) - top.visits;
    lastSimulations = 0;
    do {
      double value = simulate(belief.sample(random), top, ahead);
      least = Math.min(least, value);
      largest = Math.max(largest, value);
    } while (++lastSimulations < simulations
        && (lastSimulations % 8 != 0 || System.nanoTime() - began < nanos));
    return top.actions.get(top.best());
  }

  private double simulate(S state, SearchNode<A, Z> node, int ahead) {
    int action = node.choose(Double.isNaN(exploration) ? range() : exploration, random);
    Simulation.Step<S, Z> step = world.step(state, node.actions.get(action), random);
    double value = sign * step.reward();
    if (!step.ends() && ahead > 1) {
      SearchNode<A, Z> child = node.child(action, step.observation());
      // As in the paper, a history gets a node on its action's second visit.
      if (child == null && node.counts[action] > 0 && room-- > 0) {
        child = new SearchNode<>(SearchNode.legalActions(world, step.state()));
        node.attach(action, step.observation(), child);
      }
      value +=
          discount
              * (child == null
                  ? sign * rollout.value(step.state(), ahead - 1, random)
                  : simulate(step.state(), child, ahead - 1));
    }
    node.record(action, Checks.finiteAt(value, state));
    return value;
  }

  /** While all returns are equal, any value above 0 takes the actions in turn. */
  private double range() {
    return largest > least ? largest - least : 1;
  }

  @Override
  public void observe(A action, Z observation) {
    belief.update(action, observation);
    root = root == null ? null : root.child(root.actions.indexOf(action), observation);
    steps++;
  }

  /** Returns how many simulations the last search ran. */
  public int lastSimulations() {
    return lastSimulations;
  }

  /** Returns how many simulations the tree holds for the present history, reused ones included. */
  public int treeSimulations() {
    return root == null ? 0 : root.visits;
  }
}

package io.github.bayesfilter.planning;

import io.github.bayesfilter.BayesFilter;

/**
 * A policy tied to the exact filter of its POMDP.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 * @param <Z> the type of observations
 */
public final class PolicyAgent<S, A, Z> implements Agent<A, Z> {
  private final Policy<S, A> policy;
  private final BayesFilter<S, A, Z> filter;

  PolicyAgent(Policy<S, A> policy, BayesFilter<S, A, Z> filter) {
    this.policy = policy;
    this.filter = filter;
  }

  /** Returns the filter, to read the belief or to correct it with other sensors. */
  public BayesFilter<S, A, Z> filter() {
    return filter;
  }

  @Override
  public A act() {
    return policy.action(filter.belief(), (int) Math.min(Integer.MAX_VALUE, filter.steps()));
  }

  @Override
  public void observe(A action, Z observation) {
    filter.update(action, observation);
  }
}

package io.github.bayesfilter;

import java.util.List;

/**
 * The most likely states of a sequence, taken together.
 *
 * @param <S> the type of states
 * @param states the state of each step
 * @param logJoint ln p(these states, the observations | the actions)
 */
public record DecodedPath<S>(List<S> states, double logJoint) {}

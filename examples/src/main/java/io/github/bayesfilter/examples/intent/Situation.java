package io.github.bayesfilter.examples.intent;

/** The state that the planners see: the grasper's place, which is known, and the hidden goal. */
record Situation(Spot at, int goal) {}

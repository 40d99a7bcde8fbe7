/** POMDPs, solvers that work ahead or online, agents, and their evaluation. */
@NullMarked
package io.github.bayesfilter.planning;

import org.jspecify.annotations.NullMarked;

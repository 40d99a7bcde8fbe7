/** Particle filters, for states that are too many to list. */
@NullMarked
package io.github.bayesfilter.particle;

import org.jspecify.annotations.NullMarked;

/** Dense and sparse representations of a transition matrix. */
@NullMarked
package io.github.bayesfilter.internal.matrix;

import org.jspecify.annotations.NullMarked;

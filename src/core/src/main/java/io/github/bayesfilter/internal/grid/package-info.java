/** A grid's transition as one pass along each axis. */
@NullMarked
package io.github.bayesfilter.internal.grid;

import org.jspecify.annotations.NullMarked;

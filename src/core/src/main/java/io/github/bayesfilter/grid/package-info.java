/**
 * Beliefs over continuous spaces cut into cells. Start at {@link io.github.bayesfilter.grid.Grid}.
 */
@NullMarked
package io.github.bayesfilter.grid;

import org.jspecify.annotations.NullMarked;

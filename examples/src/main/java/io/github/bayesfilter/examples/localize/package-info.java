/** Localising a wheeled robot among landmarks, on a grid or with particles. */
@NullMarked
package io.github.bayesfilter.examples.localize;

import org.jspecify.annotations.NullMarked;

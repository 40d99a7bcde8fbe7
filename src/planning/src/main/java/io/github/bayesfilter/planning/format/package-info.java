/** The {@code .pomdp} and {@code .alpha} formats of pomdp-solve. */
@NullMarked
package io.github.bayesfilter.planning.format;

import org.jspecify.annotations.NullMarked;

/** Lower and upper bounds on a POMDP's value, over indices. Not part of the API. */
@NullMarked
package io.github.bayesfilter.planning.bounds;

import org.jspecify.annotations.NullMarked;

/** RockSample, planned online. */
@NullMarked
package io.github.bayesfilter.examples.rocks;

import org.jspecify.annotations.NullMarked;

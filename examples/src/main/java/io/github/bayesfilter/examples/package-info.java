/** Runnable examples, one command each. */
@NullMarked
package io.github.bayesfilter.examples;

import org.jspecify.annotations.NullMarked;

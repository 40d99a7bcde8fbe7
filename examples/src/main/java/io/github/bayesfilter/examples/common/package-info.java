/** What the examples share. */
@NullMarked
package io.github.bayesfilter.examples.common;

import org.jspecify.annotations.NullMarked;

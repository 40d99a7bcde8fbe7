/** A Flink job that tracks many doors. */
@NullMarked
package io.github.bayesfilter.examples.flink;

import org.jspecify.annotations.NullMarked;

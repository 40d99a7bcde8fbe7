/**
 * One filter for each key of a Flink stream. Start at {@link
 * io.github.bayesfilter.flink.KeyedFilters}.
 */
@NullMarked
package io.github.bayesfilter.flink;

import org.jspecify.annotations.NullMarked;

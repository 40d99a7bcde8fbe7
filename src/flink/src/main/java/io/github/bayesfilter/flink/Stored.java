package io.github.bayesfilter.flink;

import io.github.bayesfilter.SavedFilter;

/**
 * A key's filter after its events up to a time, with states in the order of their names. It is
 * never changed.
 */
record Stored(long time, SavedFilter filter) {}

/**
 * The bulk operations that every algorithm is written against, over state indices. Use this package
 * to add a representation of a model or an algorithm; filtering needs none of it.
 */
@NullMarked
package io.github.bayesfilter.engine;

import org.jspecify.annotations.NullMarked;

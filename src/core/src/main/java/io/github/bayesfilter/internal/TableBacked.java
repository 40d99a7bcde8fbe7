package io.github.bayesfilter.internal;

/**
 * A model whose table may stand in for it. As a method of a public interface, this could be
 * overridden by accident, by a record with a component of the same name.
 *
 * @param <T> the type of the table
 */
public interface TableBacked<T> {
  /** Returns the table that gives the same numbers as this model. */
  T table();
}

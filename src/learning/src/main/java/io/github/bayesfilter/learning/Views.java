package io.github.bayesfilter.learning;

import java.util.AbstractList;
import java.util.List;
import java.util.function.Supplier;

/** Collections that read each element when it is asked for, since it may be a reused array. */
final class Views {
  private Views() {}

  static <T> List<T> of(List<Supplier<T>> sources) {
    return new AbstractList<>() {
      @Override
      public T get(int index) {
        return sources.get(index).get();
      }

      @Override
      public int size() {
        return sources.size();
      }
    };
  }
}

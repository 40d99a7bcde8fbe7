package io.github.bayesfilter;

import io.github.bayesfilter.internal.Digest;
import io.github.bayesfilter.internal.Limits;
import java.nio.charset.StandardCharsets;
import java.util.AbstractList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The values that a hidden state can take, in a fixed order that gives each an index. States are
 * told apart by {@code equals}, and must be immutable and not null. A space is immutable, and has
 * from 1 to 2^28 states.
 *
 * @param <S> the type of states
 */
public final class StateSpace<S> implements Iterable<S> {
  /** Ranges up to this size keep their boxes, so that reading a state allocates nothing. */
  private static final int LISTED_RANGE = 1 << 16;

  private static final int SHOWN = 8;
  private static final int SAMPLED = 1_000;

  private final List<S> states;
  private final String kind;
  private final @Nullable Index index;
  private final ToIntFunction<S> inverse;

  /** Spares a comparison of all states at each step. A race can only repeat that comparison. */
  private @Nullable StateSpace<?> knownEqual;

  private StateSpace(List<S> states, String kind, @Nullable Index index, ToIntFunction<S> inverse) {
    this.states = states;
    this.kind = kind;
    this.index = index;
    this.inverse = inverse;
  }

  /** Returns the constants of an enum, in their declared order. */
  public static <E extends Enum<E>> StateSpace<E> of(Class<E> type) {
    return of(List.of(type.getEnumConstants()));
  }

  /**
   * Returns the states of a list, which is copied.
   *
   * @throws IllegalArgumentException if the list is empty or has a duplicate
   */
  public static <S> StateSpace<S> of(List<? extends S> states) {
    return listed(states, "state");
  }

  /**
   * Returns the integers from 0 to {@code size - 1}.
   *
   * @throws IllegalArgumentException if the size is below 1 or above 2^28
   */
  public static StateSpace<Integer> range(int size) {
    requireSize(size, "state");
    return size <= LISTED_RANGE
        ? of(IntStream.range(0, size).boxed().toList())
        : computed(size, i -> i, i -> i);
  }

  /**
   * Returns every combination of a state from each of two spaces, with the second varying fastest.
   * For more factors, nest the calls.
   *
   * @param combine makes the compound state, such as a record's constructor
   * @throws IllegalArgumentException if two combinations are equal, or there are too many
   */
  public static <X, Y, S> StateSpace<S> product(
      StateSpace<X> first, StateSpace<Y> second, BiFunction<? super X, ? super Y, S> combine) {
    long size = (long) first.size() * second.size();
    requireSize(size, "state");
    Limits.requireMemory(56 * size, "a product of state spaces");
    IntFunction<S> state =
        i -> combine.apply(first.get(i / second.size()), second.get(i % second.size()));
    return Limits.build(
        "a product of state spaces",
        () -> of(IntStream.range(0, (int) size).mapToObj(state).toList()));
  }

  /**
   * Returns a space that stores no state, for when there are too many to list.
   *
   * @param state gives the state at an index
   * @param index is its inverse; what it gives for other values does not matter
   * @throws IllegalArgumentException if the size is below 1 or above 2^28, or if one of a sample of
   *     the indices does not come back through the two functions
   */
  public static <S> StateSpace<S> computed(int size, IntFunction<S> state, ToIntFunction<S> index) {
    requireSize(size, "state");
    for (long sample = 0; sample < Math.min(size, SAMPLED); sample++) {
      int i = (int) (sample * (size - 1) / Math.max(1, Math.min(size, SAMPLED) - 1));
      int back = index.applyAsInt(state.apply(i));
      if (back != i) {
        throw new IllegalArgumentException(
            "State %s is at index %d, but the inverse gives %d".formatted(state.apply(i), i, back));
      }
    }
    return new StateSpace<>(new Computed<>(size, state), "state", null, index);
  }

  /** Returns a space of actions or observations, whose errors call its values by that kind. */
  static <T> StateSpace<T> listed(List<? extends T> values, String kind) {
    requireSize(values.size(), kind);
    Limits.requireMemory(28L * values.size(), "an index of each " + kind);
    Index index = new Index(values, kind);
    return new StateSpace<>(List.copyOf(values), kind, index, index::find);
  }

  private static void requireSize(long size, String kind) {
    if (size < 1) {
      throw new IllegalArgumentException("Got " + size + " " + kind + "s; expected at least one");
    }
    Limits.requireAtMost(size, Limits.STATES, kind + "s");
  }

  /** Returns the number of states. */
  public int size() {
    return states.size();
  }

  /**
   * Returns the state at an index.
   *
   * @throws IndexOutOfBoundsException if there is none
   */
  public S get(int index) {
    return states.get(Objects.checkIndex(index, size()));
  }

  /**
   * Returns the index of a state.
   *
   * @throws IllegalArgumentException if it is not in this space
   */
  public int indexOf(S state) {
    int position = find(state);
    if (position < 0) {
      throw new IllegalArgumentException("Unknown " + kind + " " + state + "; expected " + this);
    }
    return position;
  }

  /** Returns whether a state is in this space. */
  public boolean contains(S state) {
    return find(state) >= 0;
  }

  int find(S state) {
    Objects.requireNonNull(state, kind);
    if (index != null) {
      return index.find(state);
    }
    int position = inverse.applyAsInt(state);
    return position >= 0 && position < size() && states.get(position).equals(state) ? position : -1;
  }

  /** Returns a view of the states at some indices. */
  List<S> at(int[] indices) {
    return new Computed<>(indices.length, k -> states.get(indices[k]));
  }

  /** Returns the states as an unmodifiable list. */
  public List<S> asList() {
    return states;
  }

  @Override
  public Iterator<S> iterator() {
    return states.iterator();
  }

  /**
   * Checks that a model over this space can work on another.
   *
   * @param what names the owner of this space in the error
   * @throws IllegalArgumentException unless both have the same states in the same order
   */
  @SuppressWarnings("ReferenceEquality")
  public void requireSame(StateSpace<?> other, String what) {
    if (other == this || other == knownEqual) {
      return;
    }
    if (!equals(other)) {
      throw new IllegalArgumentException(
          "%s is over the states %s; expected %s, in that order".formatted(what, this, other));
    }
    knownEqual = other;
  }

  /** Returns a digest of the states' texts in order, by which a stored belief knows its space. */
  public String digest() {
    return Digest.of(
        states.stream().map(state -> Digest.nameOf(state).getBytes(StandardCharsets.UTF_8)));
  }

  /** Two spaces are equal if they have equal states in the same order. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof StateSpace<?> that
            && size() == that.size()
            && states.equals(that.states));
  }

  @Override
  public int hashCode() {
    return Objects.hash(size(), get(0), get(size() - 1));
  }

  @Override
  public String toString() {
    String end = size() > SHOWN ? ", ... " + size() + " in all]" : "]";
    return states.stream()
        .limit(SHOWN)
        .map(String::valueOf)
        .collect(Collectors.joining(", ", "[", end));
  }

  private static final class Computed<S> extends AbstractList<S> implements RandomAccess {
    private final int size;
    private final IntFunction<S> state;

    Computed(int size, IntFunction<S> state) {
      this.size = size;
      this.state = state;
    }

    @Override
    public S get(int index) {
      return state.apply(Objects.checkIndex(index, size));
    }

    @Override
    public int size() {
      return size;
    }
  }
}

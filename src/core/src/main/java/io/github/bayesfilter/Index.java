package io.github.bayesfilter;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Finds the position of a value in a fixed list, with no boxing and, for enums and small integers,
 * no hashing. One final class serves all key types, so that its call sites are always inlined.
 */
final class Index {
  private final Object[] keys;

  /** Open addressing; a slot holds a position, or -1. */
  private final int[] slots;

  private final int shift;

  /** Whether the keys are exactly the integers from 0. */
  private final boolean counting;

  Index(List<?> values, String kind) {
    keys = values.toArray();
    shift = Integer.numberOfLeadingZeros(2 * keys.length);
    slots = new int[1 << (32 - shift)];
    Arrays.fill(slots, -1);
    boolean integers = true;
    for (int i = 0; i < keys.length; i++) {
      int position = i;
      Object key = Objects.requireNonNull(keys[i], () -> kind + " " + position + " is null");
      if (key.getClass().isArray()) {
        throw new IllegalArgumentException(
            "The " + kind + " at position " + i + " is an array, which has no equals; use a List");
      }
      int slot = slotOf(key);
      if (slots[slot] >= 0) {
        throw new IllegalArgumentException(
            "Duplicate " + kind + " " + key + ", at positions " + slots[slot] + " and " + i);
      }
      slots[slot] = i;
      integers &= key instanceof Integer n && n == i;
    }
    counting = integers;
  }

  /** Returns the position of a value, or -1. */
  @SuppressWarnings("EnumOrdinal") // Only a guess at the position, which is then checked.
  int find(Object key) {
    if (key instanceof Enum<?> constant) {
      int ordinal = constant.ordinal();
      if (ordinal < keys.length && constant.equals(keys[ordinal])) {
        return ordinal;
      }
    } else if (key instanceof Integer number && counting) {
      return number >= 0 && number < keys.length ? number : -1;
    }
    return slots[slotOf(key)];
  }

  private int slotOf(Object key) {
    int slot = (key.hashCode() * 0x9E3779B9) >>> shift;
    while (slots[slot] >= 0 && !Objects.equals(keys[slots[slot]], key)) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }
}

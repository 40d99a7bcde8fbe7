package io.github.bayesfilter;

import io.github.bayesfilter.internal.kernel.KernelChoice;

/**
 * The variant of the inner loops that this JVM runs. The vector path is chosen by itself when the
 * JVM has {@code --add-modules jdk.incubator.vector}, the C2 compiler and hardware FMA. The paths
 * agree to rounding, and each repeats its own results to the bit.
 *
 * @param vector whether the Vector API is in use, rather than portable loops
 * @param reason why, in words
 */
public record KernelPath(boolean vector, String reason) {
  /** Returns the path of this JVM. */
  public static KernelPath current() {
    return new KernelPath(KernelChoice.INSTANCE.vector(), KernelChoice.INSTANCE.reason());
  }

  @Override
  public String toString() {
    return (vector ? "vector" : "portable") + " (" + reason + ")";
  }
}

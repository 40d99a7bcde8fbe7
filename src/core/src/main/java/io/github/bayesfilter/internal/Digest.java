package io.github.bayesfilter.internal;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.stream.Stream;

/** The identity of stored things. Stored files depend on it, so it must never change. */
public final class Digest {
  private Digest() {}

  /** Returns the SHA-256, in hexadecimal, of some parts that each end in a zero byte. */
  public static String of(Stream<byte[]> parts) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      parts.forEach(part -> {
        digest.update(part);
        digest.update((byte) 0);
      });
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256", e);
    }
  }

  /** Returns a state's text, unless that is Object's, which differs from one JVM to the next. */
  public static String nameOf(Object state) {
    String name = state.toString();
    if (name.indexOf('@') > 0 && name.startsWith(state.getClass().getName() + "@")) {
      throw new IllegalArgumentException(
          "Stored beliefs know states by their toString, so give one to "
              + state.getClass().getName());
    }
    return name;
  }
}

package io.github.bayesfilter.benchmarks;

import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/** Other Java libraries' ways to solve a problem. */
@FunctionalInterface
public interface Peers {
  /** Returns the ways by name, in the manner of {@link Problem#ours}. */
  Map<String, Supplier<DoubleSupplier>> solving(Problem problem);

  /** Returns the peers, or none if the jar was built without them. */
  static Peers load() {
    try {
      return Class.forName(Peers.class.getPackageName() + ".peers.JavaPeers")
          .asSubclass(Peers.class)
          .getConstructor()
          .newInstance();
    } catch (ClassNotFoundException builtWithout) {
      return problem -> Map.of();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}

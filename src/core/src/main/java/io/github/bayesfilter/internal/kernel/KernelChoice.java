package io.github.bayesfilter.internal.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;

/**
 * The kernel that this JVM runs, and why. The Vector API is many times slower than plain loops
 * unless C2 compiles it to vector and FMA instructions, so it is chosen only when that is certain.
 */
public record KernelChoice(Kernel kernel, boolean vector, String reason) {
  /** The choice, made once. */
  public static final KernelChoice INSTANCE = choose();

  private static KernelChoice choose() {
    Optional<Module> api = ModuleLayer.boot().findModule("jdk.incubator.vector");
    if (api.isEmpty()) {
      return portable("the JVM was started without --add-modules jdk.incubator.vector");
    }
    try {
      Optional<String> obstacle = HotSpot.obstacle();
      if (obstacle.isPresent()) {
        return portable(obstacle.get());
      }
      KernelChoice.class.getModule().addReads(api.get());
      int bits = VectorKernel.bits();
      return bits < 128
          ? portable("the processor has no vectors of 128 bits or more")
          : new KernelChoice(new VectorKernel(), true, bits + "-bit vectors with FMA");
    } catch (RuntimeException | LinkageError e) {
      // Not HotSpot, no jdk.management module, or an incubator API that has changed.
      return portable("the JVM's support for vectors could not be confirmed: " + e);
    }
  }

  private static KernelChoice portable(String reason) {
    return new KernelChoice(new PortableKernel(), false, reason);
  }

  /** A class of its own, so that the optional management modules are linked only when asked. */
  private static final class HotSpot {
    static Optional<String> obstacle() {
      boolean stopsEarly =
          isOn("TieredCompilation") && Integer.parseInt(option("TieredStopAtLevel")) < 4;
      String mode = System.getProperty("java.vm.info", "");
      if (!isOn("UseCompiler") || stopsEarly || mode.contains("emulated-client")) {
        return Optional.of("the C2 compiler is switched off");
      }
      if (isOn("UseJVMCICompiler")) {
        return Optional.of("a JVMCI compiler replaces C2");
      }
      return isOn("UseFMA") ? Optional.empty() : Optional.of("hardware FMA is not available");
    }

    private static boolean isOn(String name) {
      try {
        return Boolean.parseBoolean(option(name));
      } catch (IllegalArgumentException _) { // Unknown or locked.
        return false;
      }
    }

    private static String option(String name) {
      return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
          .getVMOption(name)
          .getValue();
    }
  }
}

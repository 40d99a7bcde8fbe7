package io.github.bayesfilter.engine;

/** A transition whose lists of entries are long beside its product, and so has a wide one too. */
public abstract class WideTransition extends Transition {
  /** Creates a transition over this many states. */
  protected WideTransition(int size) {
    super(size);
  }

  /**
   * Computes a product on numbers {@code mantissas[i] * 2^exponents[i]}. The input's mantissas are
   * in [1, 2), or zero with an exponent of negative infinity; the output's are zero or normal.
   */
  protected abstract void multiplyWide(
      boolean forward,
      double[] mantissas,
      double[] exponents,
      double[] outMantissas,
      double[] outExponents);

  @Override
  final void multiplyWithCare(boolean forward, Weights in, Weights out, Workspace workspace) {
    Weights source = in.isWide() ? in : workspace.scratch(0).copyFrom(in).widen();
    out.prepareWide();
    multiplyWide(forward, source.mantissas, source.exponents, out.mantissas, out.exponents);
    out.settle();
  }
}

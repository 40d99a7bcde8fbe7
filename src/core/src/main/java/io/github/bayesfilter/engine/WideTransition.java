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

  @Override
  final boolean forwardRaw(Weights in, Weights out, Weights likelihood) {
    if (!in.isWide() || leastPositive * likelihood.floor < Weights.SAFE || in.size != size()) {
      return false;
    }
    out.dropFactor().prepareWide();
    multiplyWide(true, in.mantissas, in.exponents, out.mantissas, out.exponents);
    out.floor = 0;
    out.total = in.total;
    return true;
  }
}

package io.github.bayesfilter;

import io.github.bayesfilter.engine.Exact;
import io.github.bayesfilter.engine.LogProduct;
import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.internal.Checks;
import org.jspecify.annotations.Nullable;

/**
 * The numbers of a {@link BayesFilter}, for storage outside the JVM. A filter that {@linkplain
 * IndexedFilter#restore restores} them under the same models, on the same kernel path, carries on
 * to the bit. Unlike a {@link Checkpoint} it does not know its states, and its arrays are not
 * copied.
 *
 * @param steps the number of steps begun
 * @param logLikelihood its {@linkplain LogProduct#parts three parts}
 * @param belief the belief
 * @param carry what the motion has left over; for most models, nothing
 * @param lastAction the index of the last action if the sensor depends on it, or else -1
 * @param predicted the prediction of the step in progress, if that was saved
 * @param logEvidence the evidence of that step, or 0
 */
public record SavedFilter(
    long steps,
    double[] logLikelihood,
    Exact belief,
    double[] carry,
    int lastAction,
    @Nullable Exact predicted,
    double logEvidence) {
  static <A> SavedFilter of(BayesFilter<?, A, ?> filter, boolean withStep, double[] values) {
    return new SavedFilter(
        filter.steps,
        filter.forward.logLikelihood().parts(),
        Exact.of(filter.forward.belief(), values),
        filter.carry.length == 0 ? filter.carry : filter.carry.clone(),
        filter.lastAction == null ? -1 : filter.listedActions.indexOf(filter.lastAction),
        withStep ? Exact.of(filter.forward.copyOfPredicted(), new double[values.length]) : null,
        withStep ? filter.logEvidence() : 0);
  }

  <A> void restore(BayesFilter<?, A, ?> filter) {
    Checks.requireNotNegative(steps, "The stored number of steps");
    LogProduct totals = LogProduct.of(logLikelihood);
    Weights step = predicted == null ? null : predicted.copyInto(filter.scratch.spare());
    Weights restored = belief.copyInto(filter.scratch);
    double[] left =
        carry.length == 0 && filter.carry.length == 0
            ? carry
            : filter.transitions.carry(new Weights(1).carrying(carry));
    filter.forward.restart(restored, totals);
    if (step != null) {
      filter.forward.restoreStep(step, logEvidence);
    }
    System.arraycopy(left, 0, filter.carry, 0, left.length);
    filter.steps = steps;
    filter.lastAction =
        lastAction < 0 || lastAction >= filter.listedActions.size()
            ? null
            : filter.listedActions.get(lastAction);
  }
}

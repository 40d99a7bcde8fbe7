package io.github.bayesfilter.grid;

import java.util.function.ToDoubleFunction;

/**
 * What the user said about one axis.
 *
 * @param driver the axis that the shift depends on, or -1
 * @param kernel empty unless it replaces the Gaussian noise
 */
record AxisMotion<A>(
    int axis,
    int driver,
    GridMotion.DependentShift<A> shift,
    ToDoubleFunction<? super A> noise,
    double[] kernel) {}

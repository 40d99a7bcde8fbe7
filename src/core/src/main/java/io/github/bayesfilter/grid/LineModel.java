package io.github.bayesfilter.grid;

import io.github.bayesfilter.MeasurementModel;

/**
 * A sensor over coordinates that can also fill a whole line of cells along the last axis, which
 * {@link Grid#sensor} then prefers. That pays where cells share work, or most have the same value.
 *
 * @param <Z> the type of observations
 */
public interface LineModel<Z> extends MeasurementModel<double[], Z> {
  /**
   * Writes the likelihood of each cell of a line, or its logarithm if {@link #isLogarithmic}.
   *
   * @param first the coordinates of the line's first cell
   * @param spacing how much the last coordinate grows from one cell to the next
   */
  void likelihoods(double[] first, double spacing, Z observation, double[] line);
}

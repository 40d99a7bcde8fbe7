package io.github.bayesfilter.io;

import io.github.bayesfilter.learning.LearnableSensor;
import io.github.bayesfilter.learning.ProductSensor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Where one sensor's readings stand in a log, and what they are.
 *
 * @param columns one name, or one for each coordinate of a vector
 * @param kind what the readings are
 * @param symbols the alphabet of a categorical sensor, and otherwise empty
 */
public record Channel(List<String> columns, Kind kind, List<String> symbols) {
  /** The type of a reading. */
  public enum Kind {
    /** A {@code String} of the alphabet. */
    SYMBOL,
    /** An {@code Integer} from 0. */
    COUNT,
    /** A {@code double[]} with a number for each column. */
    VECTOR
  }

  /** Copies the lists. */
  public Channel {
    columns = List.copyOf(columns);
    symbols = List.copyOf(symbols);
  }

  /**
   * Returns the sensor of a list of readings, whose k-th sensor reads the k-th. Each sensor's type
   * of observation must be that of its channel.
   */
  @SuppressWarnings("unchecked")
  public static ProductSensor<String, List<@Nullable Object>> product(
      List<LearnableSensor<String, ?, ?>> sensors) {
    IntFunction<LearnableSensor<String, Object, ?>> sensor =
        k -> (LearnableSensor<String, Object, ?>) sensors.get(k);
    ProductSensor<String, List<@Nullable Object>> product =
        ProductSensor.of(readings -> readings.getFirst(), sensor.apply(0));
    for (int k = 1; k < sensors.size(); k++) {
      int index = k;
      product = product.and(readings -> readings.get(index), sensor.apply(k));
    }
    return product.assembledBy(ArrayList<@Nullable Object>::new);
  }
}

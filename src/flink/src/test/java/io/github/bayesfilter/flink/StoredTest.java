package io.github.bayesfilter.flink;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.bayesfilter.BayesFilter;
import io.github.bayesfilter.Belief;
import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.SavedFilter;
import io.github.bayesfilter.grid.Axis;
import io.github.bayesfilter.grid.Grid;
import io.github.bayesfilter.grid.GridMotion;
import java.io.IOException;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.junit.jupiter.api.Test;

class StoredTest {
  /** The cells' names sort in another order, the motion has a carry, and tails come and go. */
  @Test
  void overwritingABeliefLeavesItsCopyAndItsBytesAsTheyWere() throws IOException {
    Axis x = Axis.wrapping("x", -3, 3, 6);
    Grid grid = Grid.of(x);
    var filter =
        BayesFilter.of(
            Belief.uniform(grid.states()),
            GridMotion.<Double>builder(grid).shift(x, distance -> distance).build(),
            grid.sensor(MeasurementModel.<double[], Double>fromLog((at, z) -> z * at[0])));
    StateOrder order = new StateOrder(filter.states());
    StoredSerializer serializer = new StoredSerializer(order.identity);
    Stored stored = new Stored();
    stored.set(0, filter.indexed().save(false), order);
    int wide = 0;
    for (double z : new double[] {1, 900, 2, -900, 3, 1}) {
      SavedFilter before = filter.indexed().save(false);
      Stored copy = serializer.copy(stored);
      DataOutputSerializer bytes = new DataOutputSerializer(16);
      serializer.serialize(stored, bytes);
      filter.update(0.001, z);
      stored.set(filter.steps(), filter.indexed().saveInto(new double[6]), order);
      Stored read = serializer.deserialize(new DataInputDeserializer(bytes.getCopyOfBuffer()));
      for (Stored old : new Stored[] {copy, read}) {
        assertThat(old.filter(order, new double[order.identity.size()]))
            .usingRecursiveComparison()
            .isEqualTo(before);
        assertThat(old.time).isEqualTo(before.steps());
      }
      wide += before.belief().exponents().length > 0 ? 1 : 0;
    }
    assertThat(wide).isBetween(1, 5);
  }
}

package io.github.bayesfilter.flink;

import io.github.bayesfilter.SavedFilter;
import io.github.bayesfilter.engine.Exact;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * Version 1 of a stored belief: time, steps, three parts of the log-likelihood, total, floor, a
 * value for each state, an exponent for each if the floor is 0, and the length and numbers of the
 * carry.
 */
final class StoredSerializer extends TypeSerializer<Stored> {
  private static final long serialVersionUID = 1;
  private static final double[] NONE = {};

  private final StateOrder.Identity states;

  StoredSerializer(StateOrder.Identity states) {
    this.states = states;
  }

  @Override
  public void serialize(Stored stored, DataOutputView out) throws IOException {
    SavedFilter filter = stored.filter();
    out.writeLong(stored.time());
    out.writeLong(filter.steps());
    write(filter.logLikelihood(), out);
    out.writeDouble(filter.belief().total());
    out.writeDouble(filter.belief().floor());
    write(filter.belief().values(), out);
    write(filter.belief().exponents(), out);
    out.writeInt(filter.carry().length);
    write(filter.carry(), out);
  }

  private static void write(double[] values, DataOutputView out) throws IOException {
    for (double value : values) {
      out.writeDouble(value);
    }
  }

  @Override
  public Stored deserialize(DataInputView in) throws IOException {
    long time = in.readLong();
    long steps = in.readLong();
    double[] logLikelihood = read(3, in);
    double total = in.readDouble();
    double floor = in.readDouble();
    Exact belief =
        new Exact(read(states.size(), in), read(floor == 0 ? states.size() : 0, in), total, floor);
    return new Stored(
        time, new SavedFilter(steps, logLikelihood, belief, read(in.readInt(), in), -1, null, 0));
  }

  @Override
  public Stored deserialize(Stored reuse, DataInputView in) throws IOException {
    return deserialize(in);
  }

  private static double[] read(int count, DataInputView in) throws IOException {
    double[] values = count == 0 ? NONE : new double[count];
    for (int i = 0; i < count; i++) {
      values[i] = in.readDouble();
    }
    return values;
  }

  @Override
  public boolean isImmutableType() {
    return true;
  }

  @Override
  public Stored copy(Stored from) {
    return from;
  }

  @Override
  public Stored copy(Stored from, Stored reuse) {
    return from;
  }

  @Override
  public void copy(DataInputView in, DataOutputView out) throws IOException {
    serialize(deserialize(in), out);
  }

  @Override
  public TypeSerializer<Stored> duplicate() {
    return this;
  }

  @Override
  public @Nullable Stored createInstance() {
    return null;
  }

  @Override
  public int getLength() {
    return -1;
  }

  @Override
  public TypeSerializerSnapshot<Stored> snapshotConfiguration() {
    return new StoredSnapshot(states);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StoredSerializer that && states.equals(that.states);
  }

  @Override
  public int hashCode() {
    return states.hashCode();
  }
}

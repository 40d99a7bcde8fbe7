package io.github.bayesfilter.flink;

import java.io.IOException;
import java.util.Arrays;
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

  private final StateOrder.Identity states;

  StoredSerializer(StateOrder.Identity states) {
    this.states = states;
  }

  @Override
  public void serialize(Stored stored, DataOutputView out) throws IOException {
    out.writeLong(stored.time);
    out.writeLong(stored.steps);
    write(stored.numbers, out);
    out.writeInt(stored.carry.length);
    write(stored.carry, out);
  }

  private static void write(double[] values, DataOutputView out) throws IOException {
    for (double value : values) {
      out.writeDouble(value);
    }
  }

  @Override
  public Stored deserialize(DataInputView in) throws IOException {
    Stored stored = new Stored();
    stored.time = in.readLong();
    stored.steps = in.readLong();
    double[] head = read(new double[Stored.VALUES], 0, in);
    int length = Stored.length(states.size(), head[Stored.FLOOR]);
    stored.numbers = read(Arrays.copyOf(head, length), head.length, in);
    int carried = in.readInt();
    stored.carry = carried == 0 ? Stored.NONE : read(new double[carried], 0, in);
    return stored;
  }

  @Override
  public Stored deserialize(Stored reuse, DataInputView in) throws IOException {
    return deserialize(in);
  }

  private static double[] read(double[] values, int from, DataInputView in) throws IOException {
    for (int i = from; i < values.length; i++) {
      values[i] = in.readDouble();
    }
    return values;
  }

  @Override
  public boolean isImmutableType() {
    return false;
  }

  @Override
  public Stored copy(Stored from) {
    return from.copy();
  }

  @Override
  public Stored copy(Stored from, Stored reuse) {
    return from.copy();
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

package io.github.bayesfilter.flink;

import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSchemaCompatibility;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/**
 * The format and the states of stored beliefs. Savepoints hold this class's name, so it must stay.
 */
public final class StoredSnapshot implements TypeSerializerSnapshot<Stored> {
  private static final int VERSION = 1;

  private StateOrder.Identity states;

  /** Creates a snapshot for Flink to read into. */
  public StoredSnapshot() {
    this(new StateOrder.Identity(0, "", ""));
  }

  StoredSnapshot(StateOrder.Identity states) {
    this.states = states;
  }

  @Override
  public int getCurrentVersion() {
    return VERSION;
  }

  @Override
  public void writeSnapshot(DataOutputView out) throws IOException {
    out.writeInt(states.size());
    out.writeUTF(states.digest());
    out.writeUTF(states.sample());
  }

  @Override
  public void readSnapshot(int version, DataInputView in, ClassLoader loader) throws IOException {
    if (version > VERSION) {
      throw new IOException(
          "The stored beliefs are of version "
              + version
              + ", and this release reads up to "
              + VERSION
              + "; upgrade bayes-filter");
    }
    states = new StateOrder.Identity(in.readInt(), in.readUTF(), in.readUTF());
  }

  @Override
  public TypeSerializer<Stored> restoreSerializer() {
    return new StoredSerializer(states);
  }

  /** Throws for other states, since Flink's own refusal could not say what differs. */
  @Override
  public TypeSerializerSchemaCompatibility<Stored> resolveSchemaCompatibility(
      TypeSerializerSnapshot<Stored> old) {
    if (!(old instanceof StoredSnapshot stored)) {
      return TypeSerializerSchemaCompatibility.incompatible();
    }
    if (!stored.states.digest().equals(states.digest())) {
      throw new IllegalArgumentException(
          "The stored beliefs are over the states "
              + stored.states.sample()
              + ", but the model is over "
              + states.sample());
    }
    return TypeSerializerSchemaCompatibility.compatibleAsIs();
  }
}

package io.github.bayesfilter;

import io.github.bayesfilter.engine.Forward;
import io.github.bayesfilter.engine.Steps;
import io.github.bayesfilter.engine.Stretch;
import io.github.bayesfilter.engine.Transition;
import io.github.bayesfilter.engine.Weights;
import io.github.bayesfilter.engine.Workspace;
import io.github.bayesfilter.internal.Checks;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Looks up the bulk form of each step of a sequence, and names the step in what goes wrong. */
final class BoundSteps<S, A, Z> implements Steps {
  /** Fewer steps than this do not repay the setting up of a stretch. */
  private static final int SHORT = 12;

  private final HiddenModel<S, A, Z> model;
  private final Sequence<A, Z> sequence;

  /** Only its bound models are used; it takes no step. */
  private final BayesFilter<S, A, Z> bound;

  private final int firstMove;
  private final @Nullable Transition constant;
  private final @Nullable Carries<A> carries;
  private final double[] unused;

  // The entries of models that are tables, and where each step is among them.
  private final Transition[] matrices;
  private final Weights[] columns;
  private final @Nullable Symbols<A> actions;
  private final @Nullable Symbols<Z> observations;
  private @Nullable Weights ones;

  BoundSteps(HiddenModel<S, A, Z> model, Sequence<A, Z> sequence) {
    this.model = model;
    this.sequence = sequence;
    bound = model.filter();
    firstMove = model.motion().hasActions() ? 0 : 1;
    unused = bound.carry.clone();
    carries =
        unused.length == 0 ? null : new Carries<>(bound.transitions, sequence, firstMove, unused);
    var motion = bound.transitions instanceof TransitionTable.Matrices<A> table ? table : null;
    matrices = motion == null ? new Transition[0] : motion.byIndex;
    constant = motion != null && firstMove == 1 ? matrices[0] : null;
    actions =
        motion == null || firstMove == 1
            ? null
            : new Symbols<>(motion.actions, sequence.length(), sequence::action);
    MeasurementTable<S, Z> sensor = MeasurementTable.behind(bound.fixedSensor);
    columns = sensor == null ? new Weights[0] : sensor.columns;
    observations =
        sensor == null
            ? null
            : new Symbols<>(sensor.observations, sequence.length(), sequence::observation);
  }

  /** Makes the sensor's logarithms available without a way back through exponentials. */
  Steps keepingLogs() {
    bound.scratch.keepLogs();
    return this;
  }

  @Override
  public int length() {
    return sequence.length();
  }

  @Override
  public Weights prior() {
    return model.prior().weights();
  }

  @Override
  public @Nullable Transition transition(int step) {
    if (step < firstMove) {
      return null;
    }
    if (constant != null) {
      return constant;
    }
    int action = actions == null ? -1 : actions.at(step);
    return action >= 0 ? matrices[action] : lookUp(step);
  }

  private Transition lookUp(int step) {
    double[] before = unused;
    if (carries != null) {
      // Both ends first, so that asking for the later one cannot overwrite the transition.
      carries.before(step + 1);
      before = carries.before(step);
    }
    try {
      return bound.transitions.of(sequence.action(step), before, unused);
    } catch (IllegalArgumentException e) {
      throw Checks.atStep(step, e);
    }
  }

  @Override
  public @Nullable Weights likelihoods(int step) {
    int symbol = observations == null ? -1 : observations.at(step);
    return symbol >= 0 ? columns[symbol] : compute(step);
  }

  private @Nullable Weights compute(int step) {
    Z observation = sequence.observation(step);
    if (observation == null) {
      return null;
    }
    if (carries != null) {
      System.arraycopy(carries.before(step + 1), 0, bound.pending, 0, unused.length);
    }
    try {
      MeasurementModel<S, Z> sensor = bound.fixedSensor;
      return bound.likelihoods(
          sensor != null ? sensor : bound.sensorAfter(sequence.action(step)), observation);
    } catch (IllegalArgumentException e) {
      throw Checks.atStep(step, e);
    }
  }

  @Override
  public @Nullable Stretch stretch(int step) {
    if (constant == null || observations == null || step < firstMove || length() < SHORT) {
      return null;
    }
    if (ones == null) {
      ones = new Weights(constant.size());
      Arrays.fill(ones.buffer(), 1);
      ones.set(ones.buffer()).freeze();
    }
    return observations.stretch(step, constant, columns, ones);
  }

  @Override
  public double[] carry(int step) {
    return carries == null ? unused : carries.before(step + 1).clone();
  }

  @Override
  public RuntimeException impossible() {
    int step = new Forward(prior(), new Workspace(prior().size())).filter(this);
    return step == length()
        ? new IllegalArgumentException(
            "The logarithms of the sequence are beyond the range of a double, or the model changed while it was read")
        : new ImpossibleObservationException(
            Objects.requireNonNull(sequence.observation(step)),
            step + 1L,
            "no path through the sequence can explain it (its index is " + step + ")");
  }
}

package io.github.bayesfilter.engine;

import io.github.bayesfilter.internal.kernel.Kernel;
import org.jspecify.annotations.Nullable;

/**
 * Forward-backward smoothing, as a cursor over the steps. The backward pass runs first, so that the
 * posteriors come out in order and an impossible sequence is refused before any does. A posterior
 * overwrites its step's message.
 */
public final class Smoothing {
  /** Messages over a mean this large can be summed for any number of steps without overflow. */
  private static final double LEAST_MEAN = 0x1p-900;

  private final Steps steps;
  private final Attempts attempts;
  private final Messages messages;
  private final Trellis block;
  private final Forward forward;
  private final Weights product;
  private final Weights message;
  private final boolean pairs;
  private int step = -1;
  private int row;

  // Kept for pairs: the belief and the move before the step, and the step's message as plain
  // values.
  final Weights previous;
  final double[] following;
  double followingTotal;
  private @Nullable Transition transition;

  /** One over the message's mean under the prediction, which may overflow, and that mean's log. */
  double inverseMean;

  private double logMean;

  /** Whether {@link #message} and {@link #logMean} are of this step. */
  private boolean loaded;

  private Smoothing(Steps steps, int blockLength, boolean pairs, @Nullable Trellis spare) {
    this.steps = steps;
    attempts = new Attempts(steps);
    this.pairs = pairs;
    int size = steps.prior().size;
    forward = new Forward(steps.prior(), new Workspace(size));
    messages = new Messages(steps, blockLength, forward.workspace(), spare);
    block = messages.block;
    product = new Weights(size);
    message = new Weights(size);
    previous = new Weights(pairs ? size : 1);
    following = new double[previous.values.length];
  }

  /** Starts a pass after which {@link #posteriors} has a row for every step. */
  public static Smoothing whole(Steps steps) {
    return new Smoothing(steps, steps.length(), false, null);
  }

  /** Starts a pass with pairs, in memory of the order of the square root of the length. */
  public static Smoothing streaming(Steps steps) {
    return streaming(steps, null);
  }

  /** The same, in the {@link #posteriors} of a finished pass if those are large enough. */
  public static Smoothing streaming(Steps steps, @Nullable Trellis spare) {
    return new Smoothing(
        steps, Trellis.blockLength(steps.length(), steps.prior().size), true, spare);
  }

  /** Moves to the next step, or returns false after the last. */
  @SuppressWarnings("ReferenceEquality") // Spares a store of the same reference.
  public boolean next() {
    if (step + 1 == steps.length()) {
      return false;
    }
    row = messages.row(++step);
    Weights likelihood = messages.likelihoods(step, row);
    Transition into = steps.transition(step);
    if (pairs) {
      previous.copySharesFrom(forward.belief());
    }
    if (!forward.advance(into, likelihood)) {
      throw new IllegalStateException("The model changed while a sequence was being smoothed");
    }
    Weights predicted = forward.predicted();
    if (predicted.isWide() || block.isWide(row)) {
      combineWide(predicted);
    } else if (pairs) {
      Trellis.copy(block.entries, row * block.size, following, 0, block.size);
      followingTotal = block.totals[row];
      inverseMean = predicted.total * Trellis.LIFT / combine(predicted.values, row);
      loaded = false;
    } else {
      combine(predicted.values, row);
    }
    if (pairs && transition != into) {
      transition = into;
    }
    return true;
  }

  /**
   * Moves over as many steps as can be taken at once, and returns whether there were any. It leaves
   * their posteriors, and nothing else that describes a step.
   */
  public boolean smoothRun() {
    Stretch stretch = ahead();
    if (stretch == null) {
      return false;
    }
    int count = reach(stretch);
    Run run = forward.run(stretch);
    double[] predicted = forward.moved();
    int k = 0;
    while (k < count && run.take(step + 1 + k)) {
      combine(predicted, row + ++k);
    }
    return finish(run, k);
  }

  /**
   * Does a {@link #smoothRun} in a streaming pass, for at most a batch of steps, and leaves only
   * their counts.
   *
   * @param sightings gets each posterior added to the row of its observation's index in the table
   */
  public boolean countRun(PairCounts moves, double[][] sightings) {
    if (!pairs) {
      throw new IllegalStateException("Only a streaming pass counts pairs");
    }
    Weights belief = forward.belief();
    Stretch stretch = belief.isWide() || moves.room() == 0 ? null : ahead();
    if (stretch == null) {
      return false;
    }
    // While neither recursion rescales, the sum of prediction times message stays the same.
    int size = block.size;
    double share = 1 / belief.total;
    double[] predicted = forward.moved();
    stretch.move.multiplyForward(belief.values, predicted, forward.workspace());
    Trellis.copy(block.entries, (row + 1) * size, following, 0, size);
    double mean = Kernel.ACTIVE.weigh(predicted, share, following, 0, size);
    int count = mean >= LEAST_MEAN ? Math.min(moves.room(), reach(stretch)) : 0;
    double scale = 1 / mean;
    Run run = forward.run(stretch);
    int k = 0;
    for (; k < count; k++) {
      moves.setBefore(k, belief.values, share);
      if (!run.take(step + 1 + k)) {
        break;
      }
      double[] after = moves.setAfter(k, block.entries, (row + 1 + k) * size, scale);
      int pick = stretch.pick(step + 1 + k);
      if (pick >= 0) {
        Kernel.ACTIVE.addProduct(predicted, share, after, sightings[pick], size);
      }
    }
    moves.accept(k);
    return finish(run, k);
  }

  /** Returns the stretch of the next step, if a run made that step's message. */
  private @Nullable Stretch ahead() {
    return step >= 0 && messages.isLinked(row + 1) ? attempts.at(step + 1) : null;
  }

  private int reach(Stretch stretch) {
    return Math.min(stretch.end - step - 1, messages.linkedFrom(row + 1));
  }

  private boolean finish(Run run, int count) {
    forward.finish(run);
    attempts.ran(count);
    step += count;
    row += count;
    return count > 0;
  }

  private double combine(double[] predicted, int row) {
    double total =
        Kernel.ACTIVE.weigh(predicted, Trellis.LIFT, block.entries, row * block.size, block.size);
    block.totals[row] = total;
    return total;
  }

  private void combineWide(Weights predicted) {
    block.load(row, message).dropFactor();
    findMean(predicted);
    block.store(row, product);
    if (pairs) {
      System.arraycopy(message.values, 0, following, 0, block.size);
      followingTotal = message.total;
      inverseMean = Math.exp(-logMean);
    }
  }

  private void findMean(Weights predicted) {
    product.copyFrom(predicted).dropFactor();

    double before = pairs ? product.logTotal() : 0;
    product.setProduct(product, message);
    logMean = pairs ? product.logTotal() - before : 0;
    loaded = true;
  }

  /** Returns the current step. */
  public int step() {
    return step;
  }

  /** Returns the rows that hold posteriors. */
  public Trellis posteriors() {
    return block;
  }

  /** Returns the row of the current step's posterior. */
  public int row() {
    return row;
  }

  /** Returns the posterior of the state that the prior describes. */
  public Weights initial() {
    return messages.initial;
  }

  /** Returns ln p(the observations up to the current step). */
  public double logLikelihood() {
    return forward.logLikelihood().log();
  }

  /** Returns the move into the current step of a streaming pass, or null if there is none. */
  public @Nullable Transition transition() {
    return transition;
  }

  /** Returns the log posterior of a move into the current step, given the move's own logarithm. */
  public double logPair(int from, int to, double logMove) {
    if (!loaded) {
      message.set(following);
      findMean(forward.predicted());
    }
    return previous.logProbability(from) + logMove + (message.getLog(to) - logMean);
  }
}

package io.github.bayesfilter;

import static io.github.bayesfilter.Models.EXACT;
import static io.github.bayesfilter.Models.PERFECT;
import static io.github.bayesfilter.Models.PRINTED;
import static io.github.bayesfilter.Models.START;
import static io.github.bayesfilter.Models.STAY;
import static io.github.bayesfilter.Models.TWO;
import static io.github.bayesfilter.Models.door;
import static io.github.bayesfilter.Models.hmm;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.bayesfilter.Models.Act;
import io.github.bayesfilter.Models.Door;
import io.github.bayesfilter.Models.Sense;
import java.util.List;
import org.junit.jupiter.api.Test;

/** No hypothesis is lost, and a true zero stays zero. */
class UnderflowTest {
  private static HmmFilter<Integer, Integer> still(double... prior) {
    return HmmFilter.of(Belief.of(TWO, prior), STAY, PERFECT);
  }

  @Test
  void doorThatLookedOpenForLongIsFoundClosed() {
    var filter = door();
    for (int step = 0; step < 4_000; step++) {
      filter.update(Act.DO_NOTHING, step < 1_000 ? Sense.OPEN : Sense.CLOSED);
      if (step == 999) {
        assertThat(filter.probability(Door.CLOSED)).isZero();
        Reference.assertLog(filter.belief().logProbability(Door.CLOSED), -1000 * Math.log(3), "");
      }
    }
    assertThat(filter.mostLikely()).isEqualTo(Door.CLOSED);
    assertThat(filter.logLikelihood()).isCloseTo(-2279.561714, within(5e-7));
  }

  @Test
  void millionsOfStepsMatchTheClosedForm() {
    var filter = door();
    int steps = 3_000_000;
    for (int step = 0; step < steps; step++) {
      filter.update(Act.DO_NOTHING, Sense.OPEN);
    }
    assertThat(filter.logLikelihood())
        .isCloseTo(Math.log(0.5) + steps * Math.log(0.6), withinPercentage(1e-11));
    assertThat(filter.belief().logProbability(Door.CLOSED))
        .isCloseTo(-steps * Math.log(3), withinPercentage(1e-11));
  }

  @Test
  void allLikelihoodsFarBelowTheRangeOfADouble() {
    var filter = still(0.5, 0.5);
    filter.indexed().correctWithLogLikelihoods(new double[] {-1000, -1001});
    assertThat(filter.probability(0)).isCloseTo(0.7310586, PRINTED);
    assertThat(filter.logEvidence()).isCloseTo(-1000.3798855, PRINTED);
  }

  @Test
  void bestLikelihoodInAnImpossibleState() {
    var filter = still(1, 0);
    filter.indexed().correctWithLogLikelihoods(new double[] {-800, 0});
    assertThat(filter.belief().logProbabilities()).containsExactly(0, Reference.NEVER);
    assertThat(filter.logEvidence()).isCloseTo(-800, EXACT);
  }

  @Test
  void buriedStateComesBack() {
    var filter = still(0.5, 0.5);
    filter.indexed().updateWithLogLikelihoods(0, new double[] {0, -800});
    filter.indexed().updateWithLogLikelihoods(0, new double[] {-1000, 0});
    assertThat(filter.probability(0)).isCloseTo(Math.exp(-200), withinPercentage(1e-9));
    assertThat(filter.logLikelihood()).isCloseTo(-800.6931472, PRINTED);
  }

  @Test
  void likelihoodsAtBothEndsOfTheRangeOfADouble() {
    double[] ends = {Double.MIN_VALUE, 1e-310, 1e-270, 1e-200, 1, 1e200, Double.MAX_VALUE};
    for (double a : ends) {
      for (double b : ends) {
        var filter = hmm();
        Reference reference = new Reference(START.logProbabilities());
        for (int step = 0; step < 3; step++) {
          filter.indexed().correctWithLikelihoods(new double[] {a, b});
          reference.correct(Reference.log(new double[] {a, b}));
          reference.assertMatches(filter, a + " and " + b);
        }
      }
    }
  }

  @Test
  void hugeLogarithmsNeverGiveNanOrAFalseZero() {
    var filter = still(0.5, 0.5);
    double max = Double.MAX_VALUE;
    for (double[] logs : new double[][] {{0, -max}, {max, -max}, {max, 0}, {-max, -max}}) {
      for (int step = 0; step < 9; step++) {
        filter.indexed().updateWithLogLikelihoods(0, logs);
        assertThat(filter.probability(0)).isEqualTo(1);
        assertThat(filter.belief().logProbability(1)).isFinite();
        assertThat(filter.logLikelihood()).isFinite();
      }
    }
  }

  @Test
  void tableKeepsEntriesThatOnlyLogarithmsCanExpress() {
    var sharp =
        MeasurementModel.tabulate(
            TWO,
            List.of(0, 1),
            MeasurementModel.<Integer, Integer>fromLog((x, z) -> x.equals(z) ? 0 : -2000));
    var filter = HmmFilter.of(Belief.certain(TWO, 0), STAY, sharp);
    filter.update(1);
    assertThat(filter.logLikelihood()).isCloseTo(-2000, within(1e-9));
  }
}

package io.github.bayesfilter.examples;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.DecodedPath;
import io.github.bayesfilter.HiddenModel;
import io.github.bayesfilter.HmmFilter;
import io.github.bayesfilter.IndexedFilter;
import io.github.bayesfilter.KernelPath;
import io.github.bayesfilter.MarkovChain;
import io.github.bayesfilter.MeasurementModel;
import io.github.bayesfilter.Sequence;
import io.github.bayesfilter.StateSpace;
import io.github.bayesfilter.examples.common.Example;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** A hidden Markov model of a genome, whose parameters suit phage lambda. */
@Command(name = "genome", description = "Tells GC-rich from AT-rich stretches of a DNA sequence.")
final class Genome extends Example {
  private static final double SWITCH = 0.0002;

  enum Region {
    GC_RICH,
    AT_RICH
  }

  @Parameters(paramLabel = "FILE", description = "A FASTA file, which may be gzipped.")
  Path file;

  private final StateSpace<Region> regions = StateSpace.of(Region.class);
  private final MarkovChain<Region> chain =
      MarkovChain.tabulate(regions, (from, to) -> from == to ? 1 - SWITCH : SWITCH);

  /** An ambiguous code is as likely as its bases together, so the codes do not sum to 1. */
  private final MeasurementModel<Region, String> sensor =
      MeasurementModel.fromWeights(
          regions,
          Fasta.CODES,
          (region, code) -> code.chars().skip(2).mapToDouble(base -> share(region, base)).sum());

  private static double share(Region region, int base) {
    double[] shares =
        region == Region.GC_RICH
            ? new double[] {0.2462, 0.2476, 0.2985, 0.2077}
            : new double[] {0.2700, 0.2084, 0.1980, 0.3236};
    return shares["ACGT".indexOf(base)];
  }

  @Override
  protected void run() throws IOException {
    print("kernel: %s", KernelPath.current());
    Fasta.read(file, this::report);
  }

  private void report(Fasta.Sequence sequence) {
    byte[] codes = sequence.codes();
    HmmFilter<Region, String> filter = HmmFilter.of(Belief.uniform(regions), chain, sensor);
    IndexedFilter byIndex = filter.indexed();
    for (byte code : codes) {
      byIndex.update(0, code);
    }
    print("sequence: %s", sequence.name());
    print("bases: %d", filter.steps());
    print("P(GC-rich) at the last base: %.8f", filter.probability(Region.GC_RICH));
    print("log-likelihood: %.6f", filter.logLikelihood());
    DecodedPath<Region> path =
        HiddenModel.of(Belief.uniform(regions), chain, sensor)
            .decode(Sequence.computed(codes.length, i -> Fasta.CODES.get(codes[i])));
    print("Viterbi log joint: %.6f", path.logJoint());
    List<Region> states = path.states();
    for (int first = 0, end = 1; first < codes.length; end++) {
      if (end == codes.length || states.get(end) != states.get(first)) {
        print(
            "%s %d-%d",
            states.get(first) == Region.GC_RICH ? "GC-rich" : "AT-rich", first + 1, end);
        first = end;
      }
    }
  }
}

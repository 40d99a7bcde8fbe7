package io.github.bayesfilter.planning;

import static io.github.bayesfilter.planning.Problems.TIGER;
import static io.github.bayesfilter.planning.Problems.TIGER_TEXT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.bayesfilter.Belief;
import io.github.bayesfilter.planning.format.AlphaFormat;
import io.github.bayesfilter.planning.format.PomdpFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FormatTest {
  @TempDir Path folder;

  private static double[] numbers(Pomdp<String, String, String> pomdp) {
    DoubleStream.Builder all = DoubleStream.builder();
    for (String state : pomdp.states()) {
      all.add(pomdp.model().prior().probability(state));
      for (String action : pomdp.actions()) {
        all.add(pomdp.reward(state, action));
        pomdp
            .states()
            .forEach(to -> all.add(pomdp.model().motion().probability(state, action, to)));
        pomdp
            .observations()
            .forEach(z -> all.add(pomdp.model().sensor(action).likelihood(state, z)));
      }
    }
    return all.build().toArray();
  }

  private static double[] listed(String text) {
    return Arrays.stream(text.split(",")).mapToDouble(Double::parseDouble).toArray();
  }

  @Test
  void eachFormMeansWhatItDoesToPomdpSolve() throws IOException {
    for (String line :
        Files.readAllLines(Problems.data("forms/pomdp-solve.tsv")).stream().skip(1).toList()) {
      String[] row = line.split("\t", -1);
      Path file = Problems.data("forms/" + row[0]);
      if (row[0].startsWith("sum_2e-5")) {
        assertThatThrownBy(() -> PomdpFormat.read(file))
            .hasMessageContaining("line 7")
            .hasMessageContaining("sum to");
        continue;
      }
      var pomdp = PomdpFormat.read(file);
      if (!row[2].isEmpty()) {
        assertThat(pomdp.model().prior().probabilities())
            .as(row[0])
            .containsExactly(listed(row[1]));
        assertThat(
                pomdp.states().asList().stream()
                    .mapToDouble(s -> pomdp.reward(s, pomdp.actions().getFirst()))
                    .toArray())
            .as(row[0])
            .containsExactly(listed(row[2]), within(1e-5));
      }
    }
  }

  @Test
  void everyPublicModelWithOneMeaningLoadsAndSurvivesBeingWritten() throws IOException {
    for (String line : Files.readAllLines(Problems.data("models.tsv")).stream().skip(1).toList()) {
      String[] row = line.split("\t", -1);
      if (row[0].startsWith("floatreset")) {
        assertThatThrownBy(() -> PomdpFormat.read(Problems.data(row[0])))
            .hasMessageContaining("line 41: an OO statement");
        continue;
      }
      var pomdp = PomdpFormat.read(Problems.data(row[0]));
      assertThat(pomdp)
          .hasToString(
              "POMDP with %s states, %s actions and %s observations"
                  .formatted(row[1], row[2], row[3]));
      if (pomdp.states().size() <= 60) {
        PomdpFormat.write(pomdp, folder.resolve("copy.pomdp"));
        var copy = PomdpFormat.read(folder.resolve("copy.pomdp"));
        assertThat(numbers(copy)).containsExactly(numbers(pomdp), within(1e-12));
        assertThat(List.of(copy.states(), copy.discount(), copy.minimises(), copy.hasRewards()))
            .isEqualTo(
                List.of(pomdp.states(), pomdp.discount(), pomdp.minimises(), pomdp.hasRewards()));
      }
    }
  }

  @Test
  void theLastStatementWinsAndAProcessMayBeFullyObserved() {
    var mdp =
        PomdpFormat.parse(
            "\uFEFFdiscount:.5 states:3 actions:a b start:0\r\nT:* uniform T:*:*:0 0 T:*:*:1 0.66667 T:b:2 1 0 0 R:*:*:1 3 R:b:0:* 7 R:a:2 0 0 9");
    assertThat(mdp.model().motion().probability("1", "b", "0")).isZero();
    assertThat(
            new double[] {
              mdp.reward("0", "a"), mdp.reward("0", "b"), mdp.reward("2", "a"), mdp.reward("2", "b")
            })
        .containsExactly(new double[] {2, 7, 3, 0}, within(1e-4));
    assertThat(Solver.of(mdp).hsvi().lower())
        .isCloseTo(mdp.model().prior().expectation(StateValues.solve(mdp)::value), within(1e-3));
  }

  @Test
  void wildcardsOverAHundredThousandStatesStaySmall() {
    var pomdp =
        PomdpFormat.parse(
            "discount: 0.5 states: 100000 actions: 2 observations: 1000 T: * : * : * 0 T: 0 uniform T: 1 identity O: * uniform R: * : * : * : * 1 R: * : * : 7 : * 100001");
    assertThat(pomdp.reward("3", "0")).isCloseTo(2, within(1e-9));
    var filter = pomdp.model().filter();
    filter.update("0", "5");
    assertThat(filter.evidence()).isCloseTo(1e-3, within(1e-12));
  }

  @Test
  void aDamagedFileLoadsOrNamesItsLine() {
    SplittableRandom random = new SplittableRandom(1);
    List<String> junk =
        List.of(
            "",
            ":",
            "*",
            "-",
            "1e999",
            "7",
            "0",
            ".",
            "\n",
            "#",
            "T",
            "start",
            "reset",
            "identity",
            "\0",
            "left",
            "999999999",
            "é");
    int refused = 0;
    for (int run = 0; run < 5_000; run++) {
      StringBuilder text = new StringBuilder(TIGER_TEXT);
      for (int change = random.nextInt(3); change >= 0; change--) {
        int at = random.nextInt(text.length());
        text.replace(
            at,
            at + random.nextInt(12),
            " ".repeat(random.nextInt(2)) + junk.get(random.nextInt(junk.size())));
      }
      try {
        assertThat(Arrays.stream(numbers(PomdpFormat.parse(text.toString()))))
            .allMatch(Double::isFinite);
      } catch (IllegalArgumentException e) {
        assertThat(e.getMessage()).as(text::toString).matches("(?s)line \\d+: .+");
        refused++;
      }
    }
    assertThat(refused).isBetween(2_500, 4_990);
  }

  @Test
  void aPolicySurvivesBeingWritten() throws IOException {
    Policy<String, String> policy = Solver.of(TIGER).hsvi().policy();
    Path file = folder.resolve("tiger.alpha");
    AlphaFormat.write(TIGER, policy, file);
    Policy<String, String> copy = AlphaFormat.read(TIGER, file);
    for (int k = 0; k <= 20; k++) {
      Belief<String> belief = Belief.fromWeights(TIGER.states(), k, 20 - k);
      assertThat(copy.action(belief)).isEqualTo(policy.action(belief));
      assertThat(copy.value(belief)).isEqualTo(policy.value(belief));
    }
    Files.writeString(file, "0\n1.5 2\n\n1\n3\n");
    assertThatThrownBy(() -> AlphaFormat.read(TIGER, file))
        .hasMessageContaining("line 5: got 1 entries; expected 2");
  }
}

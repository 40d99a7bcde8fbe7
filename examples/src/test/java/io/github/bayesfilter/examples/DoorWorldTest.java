package io.github.bayesfilter.examples;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DoorWorldTest {
  @Test
  void examplesAreListed() {
    assertThat(Run.output()).contains("door-world", "genome");
  }

  @Test
  void printsTheFiguresOfTheBook() {
    assertThat(Run.output("door-world"))
        .containsSubsequence("0.500 [", "2.500", "0.750 [", "0.562 [", "0.415 [")
        .containsSubsequence("0.950 [", "1.724", "0.983 [");
  }

  @Test
  void takesStepsAndAPrior() {
    assertThat(Run.output("door-world", "--prior", "0", "PUSH")).contains("0.800 [########  ]");
    assertThat(Run.output("door-world", "do-nothing:open:1000", "do-nothing:closed:3000"))
        .contains("log-likelihood: -2279.561714");
  }

  @Test
  void mistakesAreNamed() {
    assertThat(Run.refusal("door-world", "pull:open")).contains("'pull:open'", "expected");
    assertThat(Run.refusal("door-world", "--prior", "2")).contains("--prior is 2.0");
  }
}

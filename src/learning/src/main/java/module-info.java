/** Learns models from logs. Start at {@link io.github.bayesfilter.learning.Learner}. */
@SuppressWarnings("requires-automatic")
module io.github.bayesfilter.learning {
  requires transitive io.github.bayesfilter;
  requires ejml.core;
  requires ejml.ddense;
  requires org.apache.commons.rng.api;
  requires org.apache.commons.statistics.distribution;
  requires static org.jspecify;

  exports io.github.bayesfilter.learning;
}

/** Beliefs, models and exact Bayes filters. Start at {@link io.github.bayesfilter.BayesFilter}. */
module io.github.bayesfilter {
  requires static jdk.management;
  requires static org.jspecify;

  exports io.github.bayesfilter;
  exports io.github.bayesfilter.engine;
  exports io.github.bayesfilter.grid;
  exports io.github.bayesfilter.particle;
}

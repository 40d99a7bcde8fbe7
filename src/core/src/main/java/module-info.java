/** Beliefs, models and exact Bayes filters. Start at {@link io.github.bayesfilter.BayesFilter}. */
@SuppressWarnings("module") // The modules that share the internals are built after this one.
module io.github.bayesfilter {
  requires static jdk.management;
  requires static org.jspecify;

  exports io.github.bayesfilter;
  exports io.github.bayesfilter.engine;
  exports io.github.bayesfilter.grid;
  exports io.github.bayesfilter.particle;
  exports io.github.bayesfilter.internal to
      io.github.bayesfilter.learning,
      io.github.bayesfilter.planning,
      io.github.bayesfilter.io,
      io.github.bayesfilter.flink;
  exports io.github.bayesfilter.internal.kernel to
      io.github.bayesfilter.learning,
      io.github.bayesfilter.planning;
}

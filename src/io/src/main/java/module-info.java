/** Models and checkpoints as JSON, and logs as CSV. */
module io.github.bayesfilter.io {
  requires transitive io.github.bayesfilter.learning;
  requires transitive io.github.bayesfilter.planning;
  requires de.siegmar.fastcsv;
  requires org.apache.commons.io;
  requires tools.jackson.core;
  requires tools.jackson.jr.ob;
  requires static org.jspecify;

  exports io.github.bayesfilter.io;
}

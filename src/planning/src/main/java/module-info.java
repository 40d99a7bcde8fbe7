/** Acting on beliefs. Start at {@link io.github.bayesfilter.planning.Pomdp}. */
module io.github.bayesfilter.planning {
  requires transitive io.github.bayesfilter;
  requires static org.jspecify;

  exports io.github.bayesfilter.planning;
  exports io.github.bayesfilter.planning.format;
}

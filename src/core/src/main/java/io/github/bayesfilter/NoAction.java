package io.github.bayesfilter;

/** The action type of a {@link MarkovChain}, whose state moves by itself. */
public enum NoAction {
  /** The passing of one step. */
  NONE
}

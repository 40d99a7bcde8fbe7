/** The {@code bayes-filter} command. */
@NullMarked
package io.github.bayesfilter.cli;

import org.jspecify.annotations.NullMarked;

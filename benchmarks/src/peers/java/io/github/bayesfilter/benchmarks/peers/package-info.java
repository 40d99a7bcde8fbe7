/** The Java peers, which are compiled only under the Maven profile {@code peers}. */
@NullMarked
package io.github.bayesfilter.benchmarks.peers;

import org.jspecify.annotations.NullMarked;

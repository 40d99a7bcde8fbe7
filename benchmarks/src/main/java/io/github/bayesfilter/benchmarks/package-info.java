/** Times the library beside its peers, on the same inputs and with the answers checked equal. */
@NullMarked
package io.github.bayesfilter.benchmarks;

import org.jspecify.annotations.NullMarked;

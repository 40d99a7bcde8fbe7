/** Models and checkpoints as JSON, and logs as CSV. */
@NullMarked
package io.github.bayesfilter.io;

import org.jspecify.annotations.NullMarked;

/** Argument checks and size limits that all packages share. */
@NullMarked
package io.github.bayesfilter.internal;

import org.jspecify.annotations.NullMarked;

/** Headless charts, shared by the programs of this project. */
@NullMarked
package io.github.bayesfilter.charts;

import org.jspecify.annotations.NullMarked;

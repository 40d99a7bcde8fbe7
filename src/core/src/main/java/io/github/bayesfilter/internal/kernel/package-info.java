/** The inner loops, in a portable and a Vector API variant behind one interface. */
@NullMarked
package io.github.bayesfilter.internal.kernel;

import org.jspecify.annotations.NullMarked;

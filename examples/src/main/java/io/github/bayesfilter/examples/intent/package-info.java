/** A grasper that infers from key presses where a person wants it. */
@NullMarked
package io.github.bayesfilter.examples.intent;

import org.jspecify.annotations.NullMarked;

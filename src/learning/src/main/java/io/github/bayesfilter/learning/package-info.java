/** Sensors with parameters, and the learning of whole models from logs. */
@NullMarked
package io.github.bayesfilter.learning;

import org.jspecify.annotations.NullMarked;

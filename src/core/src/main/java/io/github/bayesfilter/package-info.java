/** State spaces, beliefs, models and the exact filter over the user's own types. */
@NullMarked
package io.github.bayesfilter;

import org.jspecify.annotations.NullMarked;

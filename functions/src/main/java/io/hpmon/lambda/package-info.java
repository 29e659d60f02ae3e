/** The handlers, their settings and their wiring. */
@NullMarked
package io.hpmon.lambda;

import org.jspecify.annotations.NullMarked;

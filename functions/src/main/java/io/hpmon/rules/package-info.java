/** What is true now, and what to say about it. Pure: no I/O and no clock. */
@NullMarked
package io.hpmon.rules;

import org.jspecify.annotations.NullMarked;

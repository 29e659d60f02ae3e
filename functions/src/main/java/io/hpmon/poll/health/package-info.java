/** Finds and records the monitor's own faults. */
@NullMarked
package io.hpmon.poll.health;

import org.jspecify.annotations.NullMarked;

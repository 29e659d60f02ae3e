/** Alerts about the monitor's own health and configuration. */
@NullMarked
package io.hpmon.rules.monitor;

import org.jspecify.annotations.NullMarked;

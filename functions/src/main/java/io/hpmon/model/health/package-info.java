/** The monitor's own faults: its settings, routes, subscriptions and table. */
@NullMarked
package io.hpmon.model.health;

import org.jspecify.annotations.NullMarked;

/**
 * The rules that training plans and Capacity Reservations share: countdowns, idleness and metering.
 */
@NullMarked
package io.hpmon.rules.reserved;

import org.jspecify.annotations.NullMarked;

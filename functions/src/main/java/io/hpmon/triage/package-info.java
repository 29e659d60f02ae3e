/** Decides who hears of each alert. Pure: no I/O and no clock. */
@NullMarked
package io.hpmon.triage;

import org.jspecify.annotations.NullMarked;

/** Writes the alerts that triage decided to send. */
@NullMarked
package io.hpmon.wording;

import org.jspecify.annotations.NullMarked;

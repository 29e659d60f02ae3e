/** What triage decides, and what it remembers of who was notified. */
@NullMarked
package io.hpmon.model.triage;

import org.jspecify.annotations.NullMarked;

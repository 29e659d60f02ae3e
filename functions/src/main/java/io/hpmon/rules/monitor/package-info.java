/** What the monitor says about itself. */
@NullMarked
package io.hpmon.rules.monitor;

import org.jspecify.annotations.NullMarked;

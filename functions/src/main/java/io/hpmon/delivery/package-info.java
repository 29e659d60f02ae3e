/** The outbox, grouping and message formats. */
@NullMarked
package io.hpmon.delivery;

import org.jspecify.annotations.NullMarked;

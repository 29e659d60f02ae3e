/** What the monitor needs of its table, as interfaces. */
@NullMarked
package io.hpmon.poll.store;

import org.jspecify.annotations.NullMarked;

/** Stores changes in transactions that fit. */
@NullMarked
package io.hpmon.poll.commit;

import org.jspecify.annotations.NullMarked;

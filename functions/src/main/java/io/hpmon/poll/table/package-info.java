/** The stored format: which record lives under which key, over any table. */
@NullMarked
package io.hpmon.poll.table;

import org.jspecify.annotations.NullMarked;

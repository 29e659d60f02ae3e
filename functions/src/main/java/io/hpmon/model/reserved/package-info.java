/** Reserved capacity of every kind, as views list it. */
@NullMarked
package io.hpmon.model.reserved;

import org.jspecify.annotations.NullMarked;

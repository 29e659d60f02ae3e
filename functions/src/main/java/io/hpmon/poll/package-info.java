/** The poll cycle, the interfaces that it needs, and the in-memory store. */
@NullMarked
package io.hpmon.poll;

import org.jspecify.annotations.NullMarked;

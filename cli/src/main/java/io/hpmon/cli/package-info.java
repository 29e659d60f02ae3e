/** The entry point of {@code hpmon}, which lists its commands. */
@NullMarked
package io.hpmon.cli;

import org.jspecify.annotations.NullMarked;

/** The {@code cost} command, which shows what reserved capacity cost. */
@NullMarked
package io.hpmon.cli.cost;

import org.jspecify.annotations.NullMarked;

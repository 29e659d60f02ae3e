/** The commands of {@code hpmon}. */
@NullMarked
package io.hpmon.cli;

import org.jspecify.annotations.NullMarked;

/**
 * The commands that inspect or change a deployed stack, such as {@code status} and {@code doctor}.
 */
@NullMarked
package io.hpmon.cli.stack;

import org.jspecify.annotations.NullMarked;

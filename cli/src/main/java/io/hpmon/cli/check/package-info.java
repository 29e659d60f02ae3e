/** The {@code check} command, which polls an account once without a deployed stack. */
@NullMarked
package io.hpmon.cli.check;

import org.jspecify.annotations.NullMarked;

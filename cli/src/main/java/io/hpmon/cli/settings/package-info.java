/** The {@code settings} command, which shows a stack's parameters and checks a file of them. */
@NullMarked
package io.hpmon.cli.settings;

import org.jspecify.annotations.NullMarked;

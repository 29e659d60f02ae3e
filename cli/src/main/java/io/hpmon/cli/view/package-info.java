/** Tables, the terminal and the calendar. */
@NullMarked
package io.hpmon.cli.view;

import org.jspecify.annotations.NullMarked;

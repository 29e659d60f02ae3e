/** Turns what a command has read into tables, terminal output and calendar events. */
@NullMarked
package io.hpmon.cli.view;

import org.jspecify.annotations.NullMarked;

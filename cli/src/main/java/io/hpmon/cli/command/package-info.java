/** The base classes and options that the commands share. */
@NullMarked
package io.hpmon.cli.command;

import org.jspecify.annotations.NullMarked;

/** The commands that run the built-in demo account: {@code demo} and {@code sandbox}. */
@NullMarked
package io.hpmon.cli.demo;

import org.jspecify.annotations.NullMarked;

/** The {@code routes} command, which validates a file of routes. */
@NullMarked
package io.hpmon.cli.routes;

import org.jspecify.annotations.NullMarked;

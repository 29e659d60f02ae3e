/** The {@code plan} command, which shows the details of one plan. */
@NullMarked
package io.hpmon.cli.plan;

import org.jspecify.annotations.NullMarked;

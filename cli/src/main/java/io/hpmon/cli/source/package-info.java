/** Where a command gets its data: a stack, the live account, saved files or the demo. */
@NullMarked
package io.hpmon.cli.source;

import org.jspecify.annotations.NullMarked;

/** The other accounts and Regions that the stack watches. */
@NullMarked
package io.hpmon.poll.fleet;

import org.jspecify.annotations.NullMarked;

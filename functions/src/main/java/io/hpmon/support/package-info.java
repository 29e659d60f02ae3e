/** JSON, time and threads, with nothing of the domain. */
@NullMarked
package io.hpmon.support;

import org.jspecify.annotations.NullMarked;

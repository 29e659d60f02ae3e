/** Reads a scope from SageMaker within its rate limits and the poll's time. */
@NullMarked
package io.hpmon.poll.read;

import org.jspecify.annotations.NullMarked;

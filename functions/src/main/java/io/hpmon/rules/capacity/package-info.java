/** SageMaker Capacity Reservations. */
@NullMarked
package io.hpmon.rules.capacity;

import org.jspecify.annotations.NullMarked;

/** Where alerts go: a class for each destination, and the one place that routes to them. */
@NullMarked
package io.hpmon.delivery.destination;

import org.jspecify.annotations.NullMarked;

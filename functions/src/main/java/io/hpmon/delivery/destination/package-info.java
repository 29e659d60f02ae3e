/** A class for each destination, and the rules for which alerts are sent together. */
@NullMarked
package io.hpmon.delivery.destination;

import org.jspecify.annotations.NullMarked;

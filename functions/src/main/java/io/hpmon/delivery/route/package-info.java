/** The routes: their secret, the sorting of alerts among them, and a class for each service. */
@NullMarked
package io.hpmon.delivery.route;

import org.jspecify.annotations.NullMarked;

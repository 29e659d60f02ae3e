/** The routes: their secret, the copying of alerts to them, and a class for each service. */
@NullMarked
package io.hpmon.delivery.route;

import org.jspecify.annotations.NullMarked;

/** Delivery to the routes: which alerts each one gets, and what happens when one is edited. */
@NullMarked
package io.hpmon.delivery.route;

import org.jspecify.annotations.NullMarked;

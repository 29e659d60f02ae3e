/** The routes secret: what a route is, and how it is read and checked. */
@NullMarked
package io.hpmon.delivery.route.config;

import org.jspecify.annotations.NullMarked;

/** The request format and the limits of each service that a route can send to. */
@NullMarked
package io.hpmon.delivery.route.service;

import org.jspecify.annotations.NullMarked;

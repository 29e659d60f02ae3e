package io.hpmon.delivery.route;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import java.time.Instant;

/**
 * A condition that a route was sent, and whose end it has not been sent.
 *
 * @param alert the last that it was sent
 */
@Internal
public record OpenOnRoute(Alert alert, Instant since) {}

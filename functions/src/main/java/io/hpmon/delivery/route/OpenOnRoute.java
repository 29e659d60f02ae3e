package io.hpmon.delivery.route;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import java.time.Instant;

/**
 * A condition whose firing was sent to a route, and whose resolution has not been sent yet.
 *
 * @param alert the latest alert of this condition that the route accepted
 */
@Internal
public record OpenOnRoute(Alert alert, Instant since) {}

package io.hpmon.model;

import io.hpmon.Internal;
import java.time.Instant;

/**
 * A condition that a route was sent, and whose end it has not been sent.
 *
 * @param alert the last that it was sent
 */
@Internal
public record Opened(Alert alert, Instant since) {}

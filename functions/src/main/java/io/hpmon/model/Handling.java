package io.hpmon.model;

import io.hpmon.Internal;
import org.jspecify.annotations.Nullable;

/**
 * What triage decided about an alert.
 *
 * @param incident null with triage off
 * @param burst it waits a few minutes for others like it
 */
@Internal
public record Handling(
    Attention attention, @Nullable Reason reason, @Nullable Incident incident, boolean burst) {}

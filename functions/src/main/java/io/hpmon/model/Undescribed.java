package io.hpmon.model;

import io.hpmon.Internal;

/**
 * A resource that needed a Describe in this poll and got no answer.
 *
 * @param putOff it never had its turn, as against a call that failed
 */
@Internal
public record Undescribed(Resource resource, ReadFault fault, boolean putOff) {}

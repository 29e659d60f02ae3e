package io.hpmon.model;

import io.hpmon.Internal;

/** A resource that needed a Describe in this poll and got no answer. */
@Internal
public record Undescribed(Resource resource, ReadFault fault) {}

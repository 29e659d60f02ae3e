package io.hpmon.model.read;

import io.hpmon.Internal;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Resource;

/**
 * A resource that needed a Describe in this poll and got no answer.
 *
 * @param putOff it never had its turn, as against a call that failed
 */
@Internal
public record MissedDescribe(Resource resource, ReadFault fault, boolean putOff) {}

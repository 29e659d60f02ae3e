package io.hpmon.model.read;

import io.hpmon.Internal;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Resource;

/**
 * A resource that needed a Describe in this poll and got no answer.
 *
 * @param putOff the call was throttled or ran out of time, and did not fail in any other way
 */
@Internal
public record MissedDescribe(Resource resource, ReadFault fault, boolean putOff) {}

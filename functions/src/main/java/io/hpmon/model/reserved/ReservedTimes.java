package io.hpmon.model.reserved;

import io.hpmon.Internal;
import io.hpmon.model.Block;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When reserved capacity runs, as one account has read it. {@link Plan} explains {@code movedFrom}.
 */
@Internal
public record ReservedTimes(
    @Nullable String status,
    @Nullable Instant start,
    @Nullable Instant end,
    List<Block> blocks,
    @Nullable Instant movedFrom) {}

package io.hpmon.model.health;

import io.hpmon.Internal;
import io.hpmon.model.Scope;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** For {@code hpmon doctor}: AWS's {@code denial} of a scope's last such lookup, or null. */
@Internal
public record LookupStatus(Scope scope, String operation, Instant at, @Nullable String denial) {}

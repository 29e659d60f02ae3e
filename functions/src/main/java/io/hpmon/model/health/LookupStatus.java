package io.hpmon.model.health;

import io.hpmon.Internal;
import io.hpmon.model.Scope;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Whether a scope's last lookup of one kind was denied, for {@code hpmon doctor}.
 *
 * @param denial what AWS answered, if it was
 */
@Internal
public record LookupStatus(Scope scope, String operation, Instant at, @Nullable String denial) {}

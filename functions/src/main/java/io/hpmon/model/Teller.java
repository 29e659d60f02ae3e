package io.hpmon.model;

import io.hpmon.Internal;
import java.time.Instant;

/**
 * The scope that tells people of one matter of a plan that several watched accounts see.
 *
 * @param audience whom its last alert was for
 */
@Internal
public record Teller(Scope scope, Instant at, Audience audience) {}

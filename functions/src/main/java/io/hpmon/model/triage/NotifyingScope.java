package io.hpmon.model.triage;

import io.hpmon.Internal;
import io.hpmon.model.Audience;
import io.hpmon.model.Scope;
import java.time.Instant;

/**
 * The scope that notifies people of one alert about a plan that several watched accounts see.
 *
 * @param audience who the scope's last alert was for
 */
@Internal
public record NotifyingScope(Scope scope, Instant at, Audience audience) {}

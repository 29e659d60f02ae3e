package io.hpmon.cli.source.capture;

import io.hpmon.Internal;
import io.hpmon.model.Scope;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * Everything that is needed to repeat one {@code check} without AWS.
 *
 * @param at the time of the poll
 * @param parameters the values of {@code --parameter}
 * @param calls in the order in which they ended, with every attempt of a call that was retried
 */
@Internal
public record Capture(
    Scope scope, Instant at, Map<String, String> parameters, boolean redacted, List<Call> calls) {
  /** One request to AWS, and what came of it. */
  public record Call(Request request, Reply reply) {}
}

package io.hpmon.model;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change of status, reason, settings or times. {@code from} is null when it is first seen. */
public record Transition(
    Scope scope,
    Kind kind,
    String arn,
    String name,
    Instant seenAt,
    @Nullable String from,
    @Nullable String to,
    List<Difference> changes) {

  /** Stands in for the status of a resource that has vanished. */
  public static final String GONE = "(gone)";
}

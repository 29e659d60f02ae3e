package io.hpmon.model;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A change of status, reason, settings or times. {@code from} is null for a new resource.
 *
 * @param by who last changed the resource, if AWS says
 */
public record Transition(
    Scope scope,
    Kind kind,
    String arn,
    String name,
    Instant seenAt,
    @Nullable String from,
    @Nullable String to,
    List<Difference> changes,
    @Nullable String by) {
  public Transition(
      Scope scope,
      Kind kind,
      String arn,
      String name,
      Instant seenAt,
      @Nullable String from,
      @Nullable String to,
      List<Difference> changes) {
    this(scope, kind, arn, name, seenAt, from, to, changes, null);
  }

  /** Stands in for the status of a resource that has vanished. */
  public static final String GONE = "(gone)";
}

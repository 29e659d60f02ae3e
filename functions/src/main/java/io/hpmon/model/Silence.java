package io.hpmon.model;

import io.hpmon.Internal;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps matching alerts from people until it ends. An alert must match every part that is set.
 *
 * @param type an alert type, or a prefix that ends in {@code *}
 * @param resource a name or an ARN
 * @param scope an account, a Region, or {@code account/region}
 */
public record Silence(
    String id,
    @Nullable String type,
    @Nullable String resource,
    @Nullable String scope,
    Instant from,
    Instant until,
    String reason,
    String setBy) {

  public static boolean anyCovers(
      List<Silence> silences, Scope where, Finding finding, Instant now) {
    String resourceArn =
        finding.details().get("planArn") instanceof String plan ? plan : finding.subject();
    return silences.stream()
        .anyMatch(silence -> silence.covers(where, Matter.of(finding), resourceArn, now));
  }

  /** {@code resourceArn} is that of the plan where the matter is one of its blocks. */
  @Internal
  public boolean covers(Scope where, Matter matter, String resourceArn, Instant now) {
    return inForce(now)
        && matches(matter.type())
        && matches(where)
        && (resource == null
            || List.of(matter.name(), matter.subject(), resourceArn).contains(resource));
  }

  public boolean inForce(Instant now) {
    return now.isBefore(until);
  }

  public boolean matches(AlertType candidate) {
    if (type == null) {
      return true;
    }
    return type.endsWith("*")
        ? candidate.label().startsWith(type.substring(0, type.length() - 1))
        : candidate.label().equals(type);
  }

  public boolean matches(Scope where) {
    return scope == null || where.goesBy(scope);
  }
}

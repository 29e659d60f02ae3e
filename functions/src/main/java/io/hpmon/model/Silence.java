package io.hpmon.model;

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
    return silences.stream()
        .anyMatch(
            silence ->
                silence.inForce(now)
                    && silence.matches(finding.type())
                    && silence.matches(finding)
                    && silence.matches(where));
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

  private boolean matches(Finding finding) {
    return resource == null
        || resource.equals(finding.name())
        || resource.equals(finding.subject())
        || resource.equals(finding.details().get("planArn"));
  }
}

package io.hpmon.model;

import io.hpmon.Internal;
import io.hpmon.model.alert.Detail;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps matching alerts from people until it ends. An alert must match every part that is set.
 *
 * @param type an alert type, or a prefix that ends in {@code *}
 * @param resource a name, an ARN or a node's id
 * @param scope an account, a Region, or {@code account/region}
 * @param cluster matches alerts that concern this cluster and no other
 * @param team matches alerts that concern this team and no other
 * @param start null to begin at once, even if the clock of the person who set it was wrong
 */
public record Silence(
    String id,
    @Nullable String type,
    @Nullable String resource,
    @Nullable String scope,
    Instant from,
    Instant until,
    String reason,
    String setBy,
    @Nullable String cluster,
    @Nullable String team,
    @Nullable Instant start) {

  /** An alert as silences see it. A silence's {@code resource} may be any of {@code names}. */
  @Internal
  public record Target(
      Scope scope, AlertType type, List<String> names, Supplier<Audience> audience) {}

  public Silence(
      String id,
      @Nullable String type,
      @Nullable String resource,
      @Nullable String scope,
      Instant from,
      Instant until,
      String reason,
      String setBy) {
    this(id, type, resource, scope, from, until, reason, setBy, null, null, null);
  }

  public static boolean anyCovers(
      List<Silence> silences, Scope where, Finding finding, Instant now) {
    var names = new ArrayList<>(List.of(finding.name(), finding.subject()));
    Detail.PLAN_ARN.of(finding).ifPresent(names::add);
    Detail.INSTANCE_ID.of(finding).ifPresent(names::add);
    var target = new Target(where, finding.type(), names, finding::audience);
    return silences.stream().anyMatch(silence -> silence.covers(target, now));
  }

  @Internal
  public boolean covers(Target target, Instant now) {
    return inForce(now)
        && matches(target.type())
        && matches(target.scope())
        && (resource == null || target.names().contains(resource))
        && (cluster == null || target.audience().get().clusters().equals(List.of(cluster)))
        && (team == null || target.audience().get().teams().equals(List.of(team)));
  }

  public boolean inForce(Instant now) {
    return now.isBefore(until) && (start == null || !now.isBefore(start));
  }

  public boolean matches(AlertType candidate) {
    return type == null || AlertType.matches(type, candidate.label());
  }

  public boolean matches(Scope where) {
    return scope == null || where.goesBy(scope);
  }
}

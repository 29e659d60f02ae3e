package io.hpmon.model;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who an alert concerns, for subscription filters.
 *
 * @param summedUp only for a digest: the message attributes of the alerts that it covers
 * @param otherAccounts for a shared plan, the other watched accounts that own it or have a group on
 *     it
 */
public record Audience(
    List<String> acceleratorTypes,
    List<String> clusters,
    List<String> teams,
    @Nullable Map<String, List<String>> summedUp,
    @Nullable List<String> otherAccounts) {
  @Internal public static final Audience NONE = new Audience(List.of(), List.of(), List.of());

  public Audience(List<String> acceleratorTypes, List<String> clusters, List<String> teams) {
    this(acceleratorTypes, clusters, teams, null);
  }

  public Audience(
      List<String> acceleratorTypes,
      List<String> clusters,
      List<String> teams,
      @Nullable Map<String, List<String>> summedUp) {
    this(acceleratorTypes, clusters, teams, summedUp, null);
  }

  @Internal
  public Audience withOtherAccounts(List<String> more) {
    List<String> all = union(requireNonNullElse(otherAccounts, List.of()), more);
    return new Audience(acceleratorTypes, clusters, teams, summedUp, all.isEmpty() ? null : all);
  }

  /** All the accounts that an alert from this scope concerns. */
  @Internal
  public List<String> accountsWith(Scope scope) {
    return union(List.of(scope.account()), requireNonNullElse(otherAccounts, List.of()));
  }

  @Internal
  public static Audience ofCluster(@Nullable String cluster) {
    return new Audience(List.of(), Stream.ofNullable(cluster).toList(), List.of());
  }

  @Internal
  public Audience withAccelerators(Stream<Accelerator> more) {
    return plus(new Audience(more.map(chip -> chip.type().name()).toList(), List.of(), List.of()));
  }

  @Internal
  public Audience withTeams(List<String> more) {
    return plus(new Audience(List.of(), List.of(), more));
  }

  @Internal
  public Audience plus(Audience other) {
    return new Audience(
            union(acceleratorTypes, other.acceleratorTypes),
            union(clusters, other.clusters),
            union(teams, other.teams),
            null,
            otherAccounts)
        .withOtherAccounts(requireNonNullElse(other.otherAccounts, List.of()));
  }

  @Internal
  public boolean covers(Audience other) {
    return clusters.containsAll(other.clusters) && teams.containsAll(other.teams);
  }

  private static List<String> union(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).distinct().sorted().toList();
  }
}

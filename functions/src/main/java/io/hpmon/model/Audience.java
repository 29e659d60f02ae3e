package io.hpmon.model;

import io.hpmon.Internal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who an alert concerns, for subscription filters.
 *
 * @param summedUp only for a digest: the message attributes of the alerts that it covers
 */
public record Audience(
    List<String> acceleratorTypes,
    List<String> clusters,
    List<String> teams,
    @Nullable Map<String, List<String>> summedUp) {
  @Internal public static final Audience NONE = new Audience(List.of(), List.of(), List.of());

  public Audience(List<String> acceleratorTypes, List<String> clusters, List<String> teams) {
    this(acceleratorTypes, clusters, teams, null);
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
        union(teams, other.teams));
  }

  @Internal
  public boolean covers(Audience other) {
    return clusters.containsAll(other.clusters) && teams.containsAll(other.teams);
  }

  private static List<String> union(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).distinct().sorted().toList();
  }
}

package io.hpmon.model;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a compute quota promises its team. */
public record Quota(@Nullable String team, boolean enabled, List<Share> shares) {
  /**
   * The quota for one instance type.
   *
   * @param partition a MIG profile, such as {@code mig-3g.40gb}; {@code partitions} is how many
   */
  public record Share(
      String instanceType,
      @Nullable Integer count,
      @Nullable Integer accelerators,
      @Nullable String partition,
      @Nullable Integer partitions) {
    /** The digit in a MIG profile is its size in sevenths of a GPU. */
    private static final Pattern MIG_PROFILE = Pattern.compile("mig-(\\d)g\\..*");

    public Share(String instanceType, @Nullable Integer count, @Nullable Integer accelerators) {
      this(instanceType, count, accelerators, null, null);
    }

    /** {@code Count} and {@code Accelerators} say the same thing in two units: never add them. */
    public double instances() {
      if (count != null && count > 0) {
        return count;
      }
      int chips = Accelerator.of(instanceType).perInstance();
      return chips == 0
          ? 0
          : (accelerators != null && accelerators > 0 ? accelerators : partitionedChips()) / chips;
    }

    private double partitionedChips() {
      Matcher size = MIG_PROFILE.matcher(requireNonNullElse(partition, ""));
      return size.matches() && partitions != null
          ? partitions * Integer.parseInt(size.group(1)) / 7.0
          : 0;
    }
  }

  /** The cluster's quotas that are enabled and not deleted. */
  public static List<Quota> enabledOn(Cluster cluster, Stream<Governed> candidates) {
    return enabledOn(cluster.arn(), candidates);
  }

  @Internal
  public static List<Quota> enabledOn(String clusterArn, Stream<Governed> candidates) {
    return candidates
        .filter(governed -> clusterArn.equals(governed.clusterArn()) && !governed.deleted())
        .flatMap(governed -> Stream.ofNullable(governed.quota()))
        .filter(Quota::enabled)
        .toList();
  }

  /** How many instances of a type the quotas promise in all. */
  public static double promised(List<Quota> quotas, String instanceType) {
    return quotas.stream()
        .flatMap(quota -> quota.sharesOf(instanceType))
        .mapToDouble(Share::instances)
        .sum();
  }

  /** The teams that have a quota for an instance type. */
  public static List<String> teams(List<Quota> quotas, String instanceType) {
    return quotas.stream()
        .filter(quota -> quota.sharesOf(instanceType).findAny().isPresent())
        .flatMap(quota -> Stream.ofNullable(quota.team))
        .distinct()
        .sorted()
        .toList();
  }

  private Stream<Share> sharesOf(String instanceType) {
    return shares.stream().filter(share -> share.instanceType().equals(instanceType));
  }
}

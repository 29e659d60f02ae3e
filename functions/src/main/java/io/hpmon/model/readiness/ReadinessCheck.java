package io.hpmon.model.readiness;

import io.hpmon.Internal;
import io.hpmon.model.Fields;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The result of one check.
 *
 * @param instanceGroup null for a check of the whole account, or if no group is on the plan
 * @param wanted the block's zone or instance type
 * @param found the zones or the instance type that the group has
 * @param available the quota, or the free addresses
 * @param unknownBecause why the check could not be made. A failed check that has this is an earlier
 *     one
 */
@Internal
public record ReadinessCheck(
    Name check,
    Result result,
    @Nullable String cluster,
    @Nullable String instanceGroup,
    String wanted,
    @Nullable String found,
    @Nullable Integer available,
    @Nullable Integer needed,
    @Nullable String unknownBecause) {
  public enum Name {
    ZONE,
    INSTANCE_TYPE,
    QUOTA,
    ADDRESSES;

    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public enum Result {
    PASSED,
    FAILED,
    UNKNOWN;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A check whose result is still to be set. */
  public static ReadinessCheck of(
      Name check, @Nullable String cluster, @Nullable String instanceGroup, String wanted) {
    return new ReadinessCheck(
        check, Result.UNKNOWN, cluster, instanceGroup, wanted, null, null, null, null);
  }

  public ReadinessCheck judged(boolean passed, @Nullable String has) {
    return new ReadinessCheck(
        check,
        passed ? Result.PASSED : Result.FAILED,
        cluster,
        instanceGroup,
        wanted,
        has,
        null,
        null,
        null);
  }

  public ReadinessCheck counted(int has, int needs) {
    return new ReadinessCheck(
        check,
        has >= needs ? Result.PASSED : Result.FAILED,
        cluster,
        instanceGroup,
        wanted,
        null,
        has,
        needs,
        null);
  }

  public ReadinessCheck notMade(@Nullable String because) {
    return new ReadinessCheck(
        check, result, cluster, instanceGroup, wanted, found, available, needed, because);
  }

  /** The same for every result of one check of one group, or of one quota. */
  public String id() {
    return check.label() + " " + (check == Name.QUOTA ? wanted : cluster + "/" + instanceGroup);
  }

  public boolean ofSameGroup(ReadinessCheck other) {
    return Objects.equals(cluster, other.cluster)
        && Objects.equals(instanceGroup, other.instanceGroup);
  }

  public Map<String, Object> details() {
    return new Fields()
        .put("check", check.label())
        .put("cluster", cluster)
        .put("instanceGroup", instanceGroup)
        .put("instanceType", check == Name.QUOTA ? wanted : null)
        .put(check == Name.QUOTA ? "limit" : "free", available)
        .put("needed", needed)
        .toMap();
  }

  /** What the check found, in sentences. */
  public String inWords() {
    if (result == Result.UNKNOWN) {
      return "Not checked: " + unknownBecause;
    }
    return finding()
        + (unknownBecause == null ? "" : " This could not be checked again: " + unknownBecause);
  }

  private String finding() {
    String group = "Group " + instanceGroup + " of cluster " + cluster;
    boolean passed = result == Result.PASSED;
    return switch (check) {
      case ZONE ->
          found == null
              ? group + " has no VPC of its own, so no subnet limits it to one zone."
              : passed
                  ? group + " has a subnet in " + wanted + "."
                  : group
                      + " has no subnet in "
                      + wanted
                      + ", where the block is, so its nodes cannot launch. Its subnets are in "
                      + found
                      + ".";
      case INSTANCE_TYPE ->
          passed
              ? group + " has the type " + found + "."
              : group + " has the type " + found + ", so it cannot use the block's " + wanted + ".";
      case QUOTA ->
          "The account's quota '"
              + quotaName(wanted)
              + "' is "
              + available
              + ". The account needs "
              + needed
              + " for the whole block plus the other instances of that type.";
      case ADDRESSES ->
          needed == null
              ? group + " uses no IP addresses in your VPCs."
              : group
                  + " has "
                  + available
                  + " free IP addresses in "
                  + wanted
                  + ". The plan's new nodes in those subnets may need up to "
                  + needed
                  + (passed ? "." : ", so there is a risk that some nodes cannot launch.");
    };
  }

  public static String quotaName(String instanceType) {
    return instanceType + " for cluster usage";
  }
}

package io.hpmon.model.condition;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Finding;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an open condition puts at stake, in numbers. {@link #worseThan} decides whether it has got
 * worse while it is open.
 *
 * @param lost the instances that are missing, unhealthy or idle
 * @param total how many instances there should be; null if an earlier release did not store it
 * @param spares the spare instances that are left, if AWS says
 */
@Internal
public record Stake(Scale scale, int lost, @Nullable Integer total, @Nullable Integer spares) {
  /** How much more must be lost before it counts as worse. */
  public enum Scale {
    /** The share that is lost reaches a higher step: a tenth, a quarter, half, all. */
    STEPS,
    /** The last instance is lost. */
    LAST_INSTANCE,
    /** At most half as many instances are left. */
    HALVING
  }

  private static final List<Integer> STEP_PERCENTS = List.of(10, 25, 50, 100);

  public boolean worseThan(Stake earlier) {
    boolean lastSpareUsed =
        spares != null && spares == 0 && requireNonNullElse(earlier.spares, 0) > 0;
    return lastSpareUsed || losesMoreThan(earlier);
  }

  /** The worst of both: the greater loss, and the fewer spares. */
  public Stake worst(@Nullable Stake earlier) {
    if (earlier == null) {
      return this;
    }
    Stake greater = level(earlier) > level(this) ? earlier : this;
    Stream<Integer> knownSpares = Stream.of(spares, earlier.spares).filter(Objects::nonNull);
    Integer fewestSpares = knownSpares.min(Integer::compare).orElse(null);
    return new Stake(scale, greater.lost, totalOf(greater), fewestSpares);
  }

  /** Earlier releases stored no stake, so it is read from the details that they sent. */
  public static @Nullable Stake recover(Finding finding, ConditionFacts facts) {
    Map<String, Object> details = finding.details();
    if (finding.type() == AlertType.CLUSTER_DEGRADED) {
      return details.get("targetCount") instanceof Integer target
              && details.get("currentCount") instanceof Integer current
          ? new Stake(Scale.STEPS, Math.max(0, target - current), target, null)
          : new Stake(Scale.STEPS, 0, 0, null);
    } else if (details.get("unhealthyInstances") instanceof Integer unhealthy) {
      Integer spares = details.get("spareInstances") instanceof Integer count ? count : null;
      return new Stake(Scale.STEPS, unhealthy, null, spares);
    }
    return details.get("idleInstances") instanceof Integer idle
        ? new Stake(Scale.HALVING, idle, facts.inUse() == null ? null : idle + facts.inUse(), null)
        : null;
  }

  private boolean losesMoreThan(Stake earlier) {
    return level(this) > level(earlier)
        && (scale != Scale.HALVING || instancesLeft(this) * 2 <= instancesLeft(earlier));
  }

  /** A number that rises as {@code stake} gets worse. */
  private long level(Stake stake) {
    int all = totalOf(stake);
    return switch (scale) {
      case STEPS ->
          STEP_PERCENTS.stream()
              .filter(step -> all > 0 && stake.lost * 100L >= (long) step * all)
              .count();
      case LAST_INSTANCE -> instancesLeft(stake) == 0 ? 1 : 0;
      case HALVING -> -instancesLeft(stake);
    };
  }

  private int instancesLeft(Stake stake) {
    return Math.max(0, totalOf(stake) - stake.lost);
  }

  /** A stake that was stored without a total is measured against this stake's total. */
  private int totalOf(Stake stake) {
    return requireNonNullElse(stake.total, requireNonNullElse(total, 0));
  }
}

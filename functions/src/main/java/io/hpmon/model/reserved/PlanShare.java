package io.hpmon.model.reserved;

import io.hpmon.Internal;
import io.hpmon.model.Scope;
import io.hpmon.model.gpu.GpuUse;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one scope knows of a plan or Capacity Reservation, stored where the other accounts that
 * share it find it with one query.
 *
 * @param times null unless the scope's last poll could read it
 * @param gpus how busy the scope's GPUs on the plan were; null if there is nothing to say
 * @param shortLately true if its groups wanted idle instances in the last 30 days, and otherwise
 *     null
 */
@Internal
public record PlanShare(
    Scope scope,
    String arn,
    @Nullable ReservedTimes times,
    List<ClusterOnPlan> clusters,
    @Nullable GpuUse gpus,
    @Nullable Boolean shortLately) {
  /**
   * The scope's state has a mark with this prefix for each share, with a hash of what is stored.
   */
  public static final String MARK = "share|";

  public static PlanShare withdrawal(Scope scope, String arn) {
    return new PlanShare(scope, arn, null, List.of(), null, null);
  }

  /** Whether it says nothing, and so is deleted. */
  public boolean withdrawn() {
    return times == null && clusters.isEmpty() && gpus == null;
  }
}

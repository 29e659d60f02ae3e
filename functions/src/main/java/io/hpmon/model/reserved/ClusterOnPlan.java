package io.hpmon.model.reserved;

import io.hpmon.Internal;
import io.hpmon.model.Block;
import io.hpmon.model.Cluster;
import io.hpmon.model.Quota;
import java.util.List;
import java.util.Map;

/**
 * A cluster with an instance group on a plan, and what the plan's alerts need to know of its
 * surroundings.
 *
 * @param quotas the cluster's enabled quotas
 * @param otherPlans by ARN, the valid blocks of the other plans that its groups are on
 * @param outages the names of its groups that have an outage open
 */
@Internal
public record ClusterOnPlan(
    Cluster cluster,
    List<Quota> quotas,
    Map<String, List<Block>> otherPlans,
    List<String> outages) {}

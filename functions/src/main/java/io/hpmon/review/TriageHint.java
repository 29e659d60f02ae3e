package io.hpmon.review;

import io.hpmon.Internal;

/** What a fact knows that may change how loud its alert is. Triage decides what follows. */
@Internal
public enum TriageHint {
  /** The monitor is blind because reads fail, and not because they are denied. */
  READS_FAIL,
  /** Some reserved capacity in the scope loses its instances within 4 hours. */
  RECLAIM_WITHIN_4_HOURS,
  /** A node fault that HyperPod is repairing. */
  REPAIRING,
  /** HyperPod has just reported the same fault with its other type of event. */
  SAME_FAULT,
  /** As many nodes as are missing have been under repair in the last two hours. */
  AFTER_REPAIR,
  /** The group or its cluster is being created, updated or deleted. */
  IN_PROGRESS,
  /**
   * A short group has got no new instance for an hour, so a change in progress does not explain it.
   */
  STALLED,
  /** A short group has an outage open, or is about to have one. */
  OUTAGE,
  /** The cluster has an outage, or had one until just before its latest figures. */
  CLUSTER_OUTAGE,
  /** The cluster is being updated, or was until just before its latest figures. */
  CLUSTER_UPDATE,
  /** Groups on the plan lack enough instances to explain the alert, or did until recently. */
  GROUPS_SHORT,
  /** Few of a plan's instances are unhealthy and a spare is left, or was until lately. */
  SPARE_LEFT,
  /** An earlier warning has already announced this start. */
  LATER_STAGE,
  /** Idle capacity ends within 24 hours. */
  LAST_DAY,
  /** Nothing uses or wants the capacity that is ending. */
  DRAINED,
  /** The capacity is known to be in use. Without this or DRAINED, its use is unknown. */
  AT_STAKE
}

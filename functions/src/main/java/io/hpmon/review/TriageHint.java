package io.hpmon.review;

import io.hpmon.Internal;

/** What a fact says of its circumstances. Triage decides what follows from them. */
@Internal
public enum TriageHint {
  /** Blindness in which nothing is denied. */
  READS_FAIL,
  RECLAIM_WITHIN_4_HOURS,
  /** A node fault that HyperPod is repairing. */
  REPAIRING,
  /** A node fault that the other kind of event has just reported. */
  SAME_FAULT,
  /** As many nodes as are missing have been under repair in the last two hours. */
  AFTER_REPAIR,
  IN_PROGRESS,
  /** A short group that has got no instance for an hour, whatever is in progress. */
  STALLED,
  /** A short group whose outage is open, or is about to be. */
  OUTAGE,
  /** Groups on the plan lack enough instances to explain it, or did until lately. */
  GROUPS_SHORT,
  /** Few of a plan's instances are unhealthy and a spare is left, or was until lately. */
  SPARE_LEFT,
  /** Not the first stage before a start. */
  LATER_STAGE,
  LAST_DAY,
  DRAINED,
  /** Known not to be drained. */
  AT_STAKE
}

package io.hpmon.model;

import io.hpmon.Internal;

/** Why triage lowered an alert's attention. */
@Internal
public enum Reason {
  BRIEF_OUTAGE("failing reads wait 30 minutes"),
  REPAIRING("HyperPod is repairing the node"),
  SAME_FAULT("another event has reported this fault"),
  AFTER_REPAIR("a repair explains it, for 2 hours"),
  IN_PROGRESS("a change in progress explains it, for 2 hours"),
  LATER_STAGE("an earlier stage has announced this start"),
  LAST_DAY("it is in its last 24 hours"),
  CLUSTER_FAILED("its cluster has failed"),
  SAME_ERROR("an error of this group was told within a day"),
  TOLD_ELSEWHERE("another watched account tells of this plan"),
  OLD_NEWS("it is back within 7 days, and not clearly worse"),
  NOTHING_AT_STAKE("it is drained"),
  NEVER_TOLD("its beginning was not told"),
  ACKNOWLEDGED("it is acknowledged");

  private final String words;

  Reason(String words) {
    this.words = words;
  }

  public String words() {
    return words;
  }
}

package io.hpmon.model.triage;

import io.hpmon.Internal;

/** Why triage lowered an alert's attention. */
@Internal
public enum HoldReason {
  BRIEF_OUTAGE("failing reads wait 30 minutes", "reads that fail often recover by themselves"),
  REPAIRING("HyperPod is repairing the node"),
  SAME_FAULT("another event has reported this fault"),
  AFTER_REPAIR("a repair explains it, for 2 hours", "a repair explained it"),
  IN_PROGRESS(
      "a change in progress explains it, for up to 2 hours", "a change in progress explained it"),
  LATER_STAGE("an earlier stage has announced this start"),
  LAST_DAY("it is in its last 24 hours", "it was about to end"),
  CLUSTER_FAILED("its cluster has failed", "its cluster had failed"),
  SAME_ERROR("an error of this group was told within a day"),
  TOLD_ELSEWHERE(
      "another watched account tells of it",
      "it was left to another watched account, which is not reporting it now"),
  OLD_NEWS(
      "it is back within 7 days, and not clearly worse",
      "the same had been reported within 7 days"),
  NOTHING_AT_STAKE("it is drained", "nothing was using the instances"),
  NEVER_TOLD("its beginning was not told"),
  ACKNOWLEDGED("it is acknowledged", "it was acknowledged"),
  OUTAGE("it is part of its group's outage", "its group had lost many instances at once"),
  GROUPS_SHORT(
      "groups on the plan lack instances, which is reported for them",
      "groups on the plan lacked instances"),
  SPARE_LEFT("few are unhealthy, and a spare is left", "few were unhealthy, and a spare was left"),
  CLUSTER_OUTAGE("an outage of its cluster explains it", "an outage of its cluster explained it"),
  CLUSTER_UPDATE("an update of its cluster explains it", "an update of its cluster explained it");

  private final String words;
  private final String inThePast;

  /** For notices and resolutions, which are never announced later and so need no past tense. */
  HoldReason(String words) {
    this(words, words);
  }

  HoldReason(String words, String inThePast) {
    this.words = words;
    this.inThePast = inThePast;
  }

  public String words() {
    return words;
  }

  /** The wording for the alert that is sent after this reason has stopped holding it back. */
  public String inThePast() {
    return inThePast;
  }
}

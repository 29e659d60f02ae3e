package io.hpmon.model.triage;

import io.hpmon.Internal;

/** Why triage lowered an alert's attention. */
@Internal
public enum HoldReason {
  BRIEF_OUTAGE(
      "failing reads wait 30 minutes",
      "failed reads are reported only after 30 minutes",
      "failed reads often recover by themselves"),
  REPAIRING("HyperPod is repairing the node", "HyperPod is repairing the node"),
  SAME_FAULT("another event has reported this fault", "another event has reported this fault"),
  AFTER_REPAIR(
      "a repair explains it, for 2 hours",
      "a node repair is the likely cause, so it waits 2 hours",
      "a node repair was the likely cause"),
  IN_PROGRESS(
      "a change in progress explains it, for 2 hours",
      "a change in progress is the likely cause, so it waits up to 2 hours",
      "a change in progress was the likely cause"),
  LATER_STAGE(
      "an earlier stage has announced this start", "an earlier warning has announced this start"),
  LAST_DAY(
      "it is in its last 24 hours",
      "the capacity ends within 24 hours",
      "the capacity was about to end"),
  CLUSTER_FAILED("its cluster has failed", "the cluster has failed", "the cluster had failed"),
  SAME_ERROR(
      "an error of this group was told within a day",
      "an error of this group was already reported within a day"),
  TOLD_ELSEWHERE(
      "another watched account tells of this plan",
      "another watched account reports it",
      "another watched account was expected to report it, but is not reporting it now"),
  OLD_NEWS(
      "it is back within 7 days, and not clearly worse",
      "the problem returned within 7 days, and is not clearly worse",
      "the same problem had been reported within 7 days"),
  NOTHING_AT_STAKE(
      "it is drained", "nothing is using the instances", "nothing was using the instances"),
  NEVER_TOLD("its beginning was not told", "the start of the problem was not sent to people"),
  ACKNOWLEDGED("it is acknowledged", "it is acknowledged", "it was acknowledged"),
  OUTAGE(
      "it is part of its group's outage",
      "it is part of the group's outage",
      "the group had lost many instances at once"),
  GROUPS_SHORT(
      "groups on the plan lack instances, which is reported for them",
      "groups on the plan lack instances, and have their own alerts",
      "groups on the plan lacked instances"),
  SPARE_LEFT(
      "few are unhealthy, and a spare is left",
      "few instances are unhealthy, and a spare is left",
      "few instances were unhealthy, and a spare was left"),
  CLUSTER_OUTAGE(
      "an outage of its cluster explains it",
      "an outage of the cluster is the likely cause",
      "an outage of the cluster was the likely cause"),
  CLUSTER_UPDATE(
      "an update of its cluster explains it",
      "an update of the cluster is the likely cause",
      "an update of the cluster was the likely cause");

  private final String label;
  private final String words;
  private final String inThePast;

  /** For notices and resolutions, which are never announced later and so need no past tense. */
  HoldReason(String label, String words) {
    this(label, words, words);
  }

  HoldReason(String label, String words, String inThePast) {
    this.label = label;
    this.words = words;
    this.inThePast = inThePast;
  }

  /** The value in events and in JSON output. Programs may compare it, so it never changes. */
  public String label() {
    return label;
  }

  /** The wording for people. */
  public String words() {
    return words;
  }

  /** The wording for the alert that is sent after this reason has stopped holding it back. */
  public String inThePast() {
    return inThePast;
  }
}

package io.hpmon.model;

import static io.hpmon.model.AlertType.Treatment.BURST;
import static io.hpmon.model.AlertType.Treatment.FIRST_ONLY;
import static io.hpmon.model.AlertType.Treatment.IDLENESS;
import static io.hpmon.model.AlertType.Treatment.ORDINARY;
import static io.hpmon.model.Severity.CRITICAL;
import static io.hpmon.model.Severity.INFO;
import static io.hpmon.model.Severity.WARNING;

import io.hpmon.Internal;
import java.util.stream.Stream;

/** Every message that the monitor sends. The constants' names are part of the stored format. */
public enum AlertType {
  SCHEDULER_CONFIG_FAILED("scheduler-config.failed", CRITICAL, ORDINARY),
  SCHEDULER_CONFIG_STUCK("scheduler-config.stuck", WARNING, ORDINARY),
  SCHEDULER_CONFIG_CHANGED("scheduler-config.changed", INFO, BURST),
  SCHEDULER_CONFIG_DELETED("scheduler-config.deleted", WARNING, BURST),
  COMPUTE_QUOTA_FAILED("compute-quota.failed", CRITICAL, ORDINARY),
  COMPUTE_QUOTA_STUCK("compute-quota.stuck", WARNING, ORDINARY),
  COMPUTE_QUOTA_CHANGED("compute-quota.changed", WARNING, BURST),
  COMPUTE_QUOTA_DELETED("compute-quota.deleted", WARNING, BURST),
  RESERVATION_STARTING("reservation.starting", INFO, ORDINARY),
  RESERVATION_STARTED("reservation.started", INFO, ORDINARY),
  RESERVATION_LATE("reservation.late", CRITICAL, ORDINARY),
  RESERVATION_EXPIRING("reservation.expiring", CRITICAL, ORDINARY),
  RESERVATION_HANDOVER("reservation.handover", WARNING, ORDINARY),
  RESERVATION_EXTENDED("reservation.extended", INFO, ORDINARY),
  RESERVATION_EXPIRED("reservation.expired", WARNING, ORDINARY),
  RESERVATION_FAILED("reservation.failed", CRITICAL, ORDINARY),
  PLAN_FAILED("plan.failed", CRITICAL, ORDINARY),
  PLAN_REMOVED("plan.removed", WARNING, ORDINARY),
  PLAN_IDLE("plan.idle", CRITICAL, IDLENESS),
  PLAN_UNHEALTHY("plan.unhealthy", WARNING, ORDINARY),
  PLAN_UNATTACHED("plan.unattached", WARNING, ORDINARY),
  CLUSTER_FAILED("cluster.failed", CRITICAL, ORDINARY),
  CLUSTER_UPDATE_FAILED("cluster.update-failed", WARNING, ORDINARY),
  CLUSTER_DEGRADED("cluster.degraded", WARNING, ORDINARY),
  CLUSTER_STRANDED("cluster.stranded", WARNING, ORDINARY),
  CLUSTER_CHECKPOINTING_CHANGED("cluster.checkpointing-changed", WARNING, BURST),
  CLUSTER_DELETED("cluster.deleted", WARNING, BURST),
  CLUSTER_ERROR("cluster.error", WARNING, FIRST_ONLY),
  NODE_UNHEALTHY("node.unhealthy", WARNING, ORDINARY),
  MONITOR_UNKNOWN_STATUS("monitor.unknown-status", WARNING, ORDINARY),
  MONITOR_BLIND("monitor.blind", CRITICAL, ORDINARY),
  MONITOR_TEST("monitor.test", CRITICAL, ORDINARY),
  /** For people only: it never reaches the event topic. */
  MONITOR_DIGEST("monitor.digest", CRITICAL, ORDINARY),
  MONITOR_UNREADABLE("monitor.unreadable", WARNING, ORDINARY),
  MONITOR_MISCONFIGURED("monitor.misconfigured", WARNING, ORDINARY),
  CLUSTER_STUCK("cluster.stuck", WARNING, ORDINARY),
  CLUSTER_PATCH_FAILED("cluster.patch-failed", WARNING, ORDINARY),
  CLUSTER_SCALING_ABANDONED("cluster.scaling-abandoned", WARNING, ORDINARY),
  NODE_FLAPPING("node.flapping", WARNING, ORDINARY),
  MONITOR_ROUTE_FAILED("monitor.route-failed", CRITICAL, ORDINARY),
  PLAN_RENEWAL("plan.renewal", INFO, ORDINARY),
  PLAN_EXTENSION_FAILED("plan.extension-failed", CRITICAL, ORDINARY),
  PLAN_PURCHASED("plan.purchased", INFO, ORDINARY),
  PLAN_UNDERUSED("plan.underused", WARNING, ORDINARY),
  CAPACITY_EXPIRING("capacity.expiring", CRITICAL, ORDINARY),
  CAPACITY_EXPIRED("capacity.expired", WARNING, ORDINARY),
  CAPACITY_IDLE("capacity.idle", WARNING, IDLENESS),
  MONITOR_UNSUBSCRIBED("monitor.unsubscribed", WARNING, ORDINARY),
  CLUSTER_OUTAGE("cluster.outage", CRITICAL, ORDINARY),
  MONITOR_INCOMPLETE("monitor.incomplete", WARNING, ORDINARY),
  MONITOR_ROUTE_CHANGED("monitor.route-changed", WARNING, ORDINARY),
  CLUSTER_PATCH_SCHEDULED("cluster.patch-scheduled", WARNING, ORDINARY),
  CLUSTER_IMAGE_UNSUPPORTED("cluster.image-unsupported", WARNING, ORDINARY),
  CAPACITY_STARTING("capacity.starting", INFO, ORDINARY),
  CAPACITY_LATE("capacity.late", CRITICAL, ORDINARY),
  CAPACITY_FAILED("capacity.failed", CRITICAL, ORDINARY),
  CAPACITY_EXTENDED("capacity.extended", INFO, ORDINARY),
  CAPACITY_EXTENSION_FAILED("capacity.extension-failed", CRITICAL, ORDINARY),
  PLAN_NOT_READY("plan.not-ready", WARNING, ORDINARY),
  CLUSTER_GPUS_IDLE("cluster.gpus-idle", WARNING, IDLENESS);

  /** How triage treats alerts of a type. Every type must name one, so none can be forgotten. */
  @Internal
  public enum Treatment {
    ORDINARY,
    /** A notice that waits a few minutes for others like it, since one change often causes many. */
    BURST,
    /** A notice that people get only if no similar one was sent to them recently. */
    FIRST_ONLY,
    /** A condition that, when it comes back, is not sent again until it is clearly worse. */
    IDLENESS
  }

  private final String label;
  private final Severity highest;
  private final Treatment treatment;

  AlertType(String label, Severity highest, Treatment treatment) {
    this.label = label;
    this.highest = highest;
    this.treatment = treatment;
  }

  @Internal
  public Treatment treatment() {
    return treatment;
  }

  public String label() {
    return label;
  }

  /** The severity of this type, or the highest if it varies. */
  public Severity highest() {
    return highest;
  }

  /** {@code pattern} is a label, or a prefix that ends in {@code *}. */
  @Internal
  public static boolean matches(String pattern, String label) {
    return pattern.endsWith("*")
        ? label.startsWith(pattern.substring(0, pattern.length() - 1))
        : label.equals(pattern);
  }

  @Internal
  public static boolean anyMatches(String pattern) {
    return Stream.of(values()).anyMatch(type -> matches(pattern, type.label));
  }
}

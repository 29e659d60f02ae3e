package io.hpmon.model;

import static io.hpmon.model.Severity.CRITICAL;
import static io.hpmon.model.Severity.INFO;
import static io.hpmon.model.Severity.WARNING;

import io.hpmon.Internal;
import java.util.stream.Stream;

/** Every message that the monitor sends. The constants' names are part of the stored format. */
public enum AlertType {
  SCHEDULER_CONFIG_FAILED("scheduler-config.failed", CRITICAL),
  SCHEDULER_CONFIG_STUCK("scheduler-config.stuck", WARNING),
  SCHEDULER_CONFIG_CHANGED("scheduler-config.changed", INFO),
  SCHEDULER_CONFIG_DELETED("scheduler-config.deleted", WARNING),
  COMPUTE_QUOTA_FAILED("compute-quota.failed", CRITICAL),
  COMPUTE_QUOTA_STUCK("compute-quota.stuck", WARNING),
  COMPUTE_QUOTA_CHANGED("compute-quota.changed", WARNING),
  COMPUTE_QUOTA_DELETED("compute-quota.deleted", WARNING),
  RESERVATION_STARTING("reservation.starting", INFO),
  RESERVATION_STARTED("reservation.started", INFO),
  RESERVATION_LATE("reservation.late", CRITICAL),
  RESERVATION_EXPIRING("reservation.expiring", CRITICAL),
  RESERVATION_HANDOVER("reservation.handover", WARNING),
  RESERVATION_EXTENDED("reservation.extended", INFO),
  RESERVATION_EXPIRED("reservation.expired", WARNING),
  RESERVATION_FAILED("reservation.failed", CRITICAL),
  PLAN_FAILED("plan.failed", CRITICAL),
  PLAN_REMOVED("plan.removed", WARNING),
  PLAN_IDLE("plan.idle", CRITICAL),
  PLAN_UNHEALTHY("plan.unhealthy", WARNING),
  PLAN_UNATTACHED("plan.unattached", WARNING),
  CLUSTER_FAILED("cluster.failed", CRITICAL),
  CLUSTER_UPDATE_FAILED("cluster.update-failed", WARNING),
  CLUSTER_DEGRADED("cluster.degraded", WARNING),
  CLUSTER_STRANDED("cluster.stranded", WARNING),
  CLUSTER_CHECKPOINTING_CHANGED("cluster.checkpointing-changed", WARNING),
  CLUSTER_DELETED("cluster.deleted", WARNING),
  CLUSTER_ERROR("cluster.error", WARNING),
  NODE_UNHEALTHY("node.unhealthy", WARNING),
  MONITOR_UNKNOWN_STATUS("monitor.unknown-status", WARNING),
  MONITOR_BLIND("monitor.blind", CRITICAL),
  MONITOR_TEST("monitor.test", CRITICAL),
  /** For people only: it never reaches the event topic. */
  MONITOR_DIGEST("monitor.digest", CRITICAL),
  MONITOR_UNREADABLE("monitor.unreadable", WARNING),
  MONITOR_MISCONFIGURED("monitor.misconfigured", WARNING),
  CLUSTER_STUCK("cluster.stuck", WARNING),
  CLUSTER_PATCH_FAILED("cluster.patch-failed", WARNING),
  CLUSTER_SCALING_ABANDONED("cluster.scaling-abandoned", WARNING),
  NODE_FLAPPING("node.flapping", WARNING),
  MONITOR_ROUTE_FAILED("monitor.route-failed", CRITICAL),
  PLAN_RENEWAL("plan.renewal", INFO),
  PLAN_EXTENSION_FAILED("plan.extension-failed", CRITICAL),
  PLAN_PURCHASED("plan.purchased", INFO),
  PLAN_UNDERUSED("plan.underused", WARNING),
  CAPACITY_EXPIRING("capacity.expiring", CRITICAL),
  CAPACITY_EXPIRED("capacity.expired", WARNING),
  CAPACITY_IDLE("capacity.idle", WARNING),
  MONITOR_UNSUBSCRIBED("monitor.unsubscribed", WARNING),
  CLUSTER_OUTAGE("cluster.outage", CRITICAL);

  private final String label;
  private final Severity highest;

  AlertType(String label, Severity highest) {
    this.label = label;
    this.highest = highest;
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

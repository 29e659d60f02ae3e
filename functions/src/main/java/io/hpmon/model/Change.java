package io.hpmon.model;

import io.hpmon.model.money.LedgerPage;
import io.hpmon.model.reserved.PlanShare;
import io.hpmon.model.triage.NodeFaults;
import io.hpmon.model.triage.NotificationClaim;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The writes for one resource that must be stored in one transaction.
 *
 * @param version the stored version that this replaces; 0 for none
 * @param after the new state, or null to delete the stored one
 * @param events the ids of the pending events that the alerts were made from
 * @param nodes what to remember of the nodes that those events were about
 * @param shares what the scope's plans mean to other accounts
 */
public record Change(
    String arn,
    long version,
    @Nullable Tracked after,
    @Nullable Transition transition,
    List<Alert> alerts,
    List<String> events,
    @Nullable LedgerPage page,
    List<NotificationClaim> claims,
    List<NodeFaults> nodes,
    List<PlanShare> shares) {
  public Change(
      String arn,
      long version,
      @Nullable Tracked after,
      @Nullable Transition transition,
      List<Alert> alerts,
      List<String> events,
      @Nullable LedgerPage page) {
    this(arn, version, after, transition, alerts, events, page, List.of(), List.of(), List.of());
  }

  public Change(
      String arn,
      long version,
      @Nullable Tracked after,
      @Nullable Transition transition,
      List<Alert> alerts) {
    this(arn, version, after, transition, alerts, List.of(), null);
  }
}

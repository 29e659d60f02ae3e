package io.hpmon.model;

import io.hpmon.model.money.LedgerPage;
import io.hpmon.model.triage.NotificationClaim;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What must be stored together for one resource.
 *
 * @param version the stored version that this replaces; 0 for none
 * @param after null to forget the resource
 * @param events the ids of the waiting events that these alerts were made of
 */
public record Change(
    String arn,
    long version,
    @Nullable Tracked after,
    @Nullable Transition transition,
    List<Alert> alerts,
    List<String> events,
    @Nullable LedgerPage page,
    List<NotificationClaim> claims) {
  public Change(
      String arn,
      long version,
      @Nullable Tracked after,
      @Nullable Transition transition,
      List<Alert> alerts,
      List<String> events,
      @Nullable LedgerPage page) {
    this(arn, version, after, transition, alerts, events, page, List.of());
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

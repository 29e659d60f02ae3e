package io.hpmon.poll.store;

import io.hpmon.Internal;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.reserved.PlanShare;
import io.hpmon.model.triage.NotificationClaim;
import java.util.List;

/** What the accounts that see one plan know of each other. {@link Store#commit} writes it. */
@Internal
public interface SharingStore {
  /** The stored claim, or a claim without a holder. */
  NotificationClaim notificationClaim(String sharedAs);

  /** One for each watched scope that sees the plan, or has an instance group on it. */
  List<PlanShare> shares(String arn);

  /** The scope's head, and only this one of its resources. */
  ScopeState load(Scope scope, String arn);
}

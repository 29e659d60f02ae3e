package io.hpmon.poll;

import io.hpmon.Internal;
import io.hpmon.delivery.route.RouteCleanup;
import io.hpmon.model.ScopeHead;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.support.Deadline;
import io.hpmon.support.ErrorLog;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Occasional work on the table, which the scheduled poll does once it has delivered. A new process
 * does it at once, because a deploy may have changed the version or the parameters.
 */
@Internal
public final class TableUpkeep {
  private static final Duration RENEW_PAGES_EVERY = Duration.ofHours(12);
  private static final Duration DROP_HELD_EVERY = Duration.ofHours(1);
  private static final Duration REMOVE_ROUTES_EVERY = Duration.ofHours(12);
  private static final Duration LIMIT = Duration.ofSeconds(20);

  /** One call to the table can take this long. */
  private static final Duration LAST_CALL = Duration.ofSeconds(12);

  private final MonitorStore store;
  private final boolean digest;
  private final @Nullable RouteCleanup formerRoutes;
  private final Instant startedAt;
  private Instant renewPagesAt = Instant.MIN;
  private Instant dropHeldAt = Instant.MIN;
  private Instant removeRoutesAt = Instant.MIN;

  /**
   * {@code digest} is false if the stack sends none. {@code formerRoutes} is null if the stack has
   * a routes secret.
   */
  public TableUpkeep(
      MonitorStore store, boolean digest, @Nullable RouteCleanup formerRoutes, Instant now) {
    this.formerRoutes = formerRoutes;
    this.store = store;
    this.digest = digest;
    this.startedAt = now;
  }

  /** {@code head} is that of the stack's own scope. Work that fails is tried at the next poll. */
  public void run(ScopeHead head, String runId, Deadline deadline) {
    Instant now = deadline.time().now();
    Deadline limit = deadline.less(LAST_CALL).within(LIMIT);
    boolean tableIsNew = tableIsNew(head);
    try {
      if (formerRoutes != null
          && !now.isBefore(removeRoutesAt)
          && (tableIsNew || formerRoutes.removeAll(runId, limit))) {
        removeRoutesAt = now.plus(REMOVE_ROUTES_EVERY);
      }
      if (!now.isBefore(renewPagesAt) && (tableIsNew || store.renewPages(limit))) {
        renewPagesAt = now.plus(RENEW_PAGES_EVERY);
      }
      if (!digest && !now.isBefore(dropHeldAt) && store.dropHeld(limit)) {
        dropHeldAt = now.plus(DROP_HELD_EVERY);
      }
    } catch (RuntimeException e) {
      ErrorLog.log("renewing the ledger's pages, or dropping held alerts or former routes", e);
    }
  }

  /** Whether this process has just begun the table, which then has nothing old. */
  private boolean tableIsNew(ScopeHead head) {
    Instant begun = head.revision() == 1 ? head.revisedAt() : null;
    return renewPagesAt.equals(Instant.MIN) && begun != null && !begun.isBefore(startedAt);
  }
}

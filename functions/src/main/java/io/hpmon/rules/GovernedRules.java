package io.hpmon.rules;

import io.hpmon.model.Difference;
import io.hpmon.model.Governed;
import io.hpmon.model.Reading;
import io.hpmon.model.Text;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rules for scheduler configs and compute quotas. */
final class GovernedRules {
  private static final Set<String> IN_PROGRESS = Set.of("Creating", "Updating", "Deleting");
  private static final Set<String> KNOWN =
      Set.of(
          "Creating",
          "CreateFailed",
          "CreateRollbackFailed",
          "Created",
          "Updating",
          "UpdateFailed",
          "UpdateRollbackFailed",
          "Updated",
          "Deleting",
          "DeleteFailed",
          "DeleteRollbackFailed",
          "Deleted");
  private static final String DELETED = "deleted";

  private GovernedRules() {}

  static void apply(Review review, Governed governed) {
    var alerts = new GovernedAlerts(review, governed);
    // Only a cluster seen to go counts: one that was never listed may just be out of sight.
    review.reminds = !(review.estate.reading(governed.clusterArn()) instanceof Reading.Gone);
    if (review.goneAt != null || governed.deleted()) {
      review.once(DELETED, review.firstSight, alerts::deleted);
      review.settled = null;
      return;
    }
    if (!review.seen()) {
      review.keepConditions();
      review.keepMarks();
      return;
    }
    boolean back =
        governed.atRest() || (review.described() && !"Deleting".equals(governed.status()));
    if (review.recall(DELETED) != null && !back) {
      // A lagging listing still shows what Describe said was gone.
      review.keepMarks();
      return;
    }
    failed(review, governed, alerts);
    stuck(review, governed, alerts);
    changed(review, governed, alerts);
    governed
        .description()
        .components()
        .forEach((part, status) -> MonitorRules.known(review, KNOWN, part, status));
    if (!MonitorRules.known(review, KNOWN, "", governed.status())) {
      review.keepConditions();
    }
  }

  private static void failed(Review review, Governed governed, GovernedAlerts alerts) {
    String key = review.key(alerts.failedType());
    if (governed.failed()) {
      String fingerprint =
          governed.status()
              + " "
              + governed.version()
              + " "
              + governed.failedComponents()
              + " "
              + governed.description().failureReason();
      review.holds(alerts.failed(), Text.hash(fingerprint));
    } else if (inProgress(governed.status())
        || governed.description().components().values().stream()
            .anyMatch(GovernedRules::inProgress)) {
      review.rearm(key);
    } else if (!governed.atRest()) {
      review.keep(key);
    }
  }

  private static void stuck(Review review, Governed governed, GovernedAlerts alerts) {
    String status = governed.status();
    if (status != null && inProgress(status)) {
      Instant since = review.since(review.key(alerts.stuckType()), status);
      if (review.lasted(since, review.thresholds().stuckAfter())) {
        review.holds(alerts.stuck(since));
      }
    }
  }

  private static void changed(Review review, Governed governed, GovernedAlerts alerts) {
    if (!governed.atRest()) {
      return;
    }
    if (review.settled != null && !review.settled.equals(governed.settings())) {
      review.notice(alerts.changed(Difference.between(review.settled, governed.settings())));
    }
    review.settled = governed.settings();
  }

  private static boolean inProgress(@Nullable String status) {
    return status != null && IN_PROGRESS.contains(status);
  }
}

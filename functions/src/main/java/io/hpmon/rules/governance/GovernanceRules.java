package io.hpmon.rules.governance;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Difference;
import io.hpmon.model.Governed;
import io.hpmon.model.Reading;
import io.hpmon.review.Review;
import io.hpmon.review.UnknownStatus;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rules for one scheduler config or compute quota. */
final class GovernanceRules {
  private static final Set<String> IN_PROGRESS = Set.of("Creating", "Updating", "Deleting");
  private static final Set<String> STATUSES =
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
  private static final String DELETED_MARK = "deleted";
  private static final String SETTLED_SIZES_MARK = "settled-sizes";

  private final Review review;
  private final Governed governed;
  private final @Nullable Reading cluster;
  private final @Nullable String clusterName;

  GovernanceRules(Review review, Governed governed) {
    this.review = review;
    this.governed = governed;
    this.cluster = review.view().reading(governed.clusterArn());
    this.clusterName = cluster == null ? null : cluster.resource().name();
  }

  void apply() {
    // A cluster that was never listed may still exist, so only a confirmed deletion counts.
    if (cluster instanceof Reading.Gone) {
      review.stopReminders();
    }
    if (review.gone() || governed.deleted()) {
      var deleted = new GovernedDeleted(governed, clusterName, review.view());
      review.noticeOnce(DELETED_MARK, review.firstSight(), deleted);
      review.setStableSettings(null);
      return;
    }
    if (!review.seen()) {
      review.keepConditions();
      review.keepMarks();
      return;
    }
    if (review.storedMark(DELETED_MARK) != null && "Deleting".equals(governed.status())) {
      // After reporting a resource as gone, Describe may show it as Deleting again for a while.
      review.keepMarks();
      return;
    }
    checkFailed();
    checkStuck();
    checkChanged();
    governed
        .description()
        .components()
        .forEach((part, status) -> UnknownStatus.known(review, STATUSES, part, status));
    if (!UnknownStatus.known(review, STATUSES, "", governed.status())) {
      review.keepConditions();
    }
  }

  private void checkFailed() {
    var failed = new GovernedFailed(governed, clusterName);
    String key = review.key(failed.type());
    if (governed.failed()) {
      review.conditionHolds(failed);
    } else if (inProgress(governed.status())
        || governed.description().components().values().stream()
            .anyMatch(GovernanceRules::inProgress)) {
      review.fireAgainNextTime(key);
    } else if (!governed.atRest()) {
      review.keepCondition(key);
    }
  }

  private void checkStuck() {
    String status = governed.status();
    if (status != null && inProgress(status)) {
      Instant since =
          review.startOrContinueTimer(review.key(GovernedStuck.typeFor(governed)), status);
      if (review.hasLasted(since, review.thresholds().stuckAfter())) {
        review.conditionHolds(new GovernedStuck(governed, clusterName, status, since));
      }
    }
  }

  private void checkChanged() {
    Map<String, Object> settled = review.stableSettings();
    QuotaSizes sizes = QuotaSizes.of(governed.quota());
    QuotaSizes settledSizes = settledSizes();
    if (governed.atRest() && !governed.settings().equals(settled)) {
      if (settled != null) {
        List<Difference> changes = Difference.between(settled, governed.settings());
        review.notice(
            new GovernedChanged(governed, clusterName, changes, settledSizes.cutsTo(sizes)));
      }
      review.setStableSettings(governed.settings());
    } else if (!settledSizes.equals(sizes)) {
      review.setMark(SETTLED_SIZES_MARK, settledSizes.text());
    }
  }

  /**
   * Returns the quota's sizes from before the update that is in progress. The stored quota gets the
   * new sizes before the update finishes, so a mark keeps the old sizes.
   */
  private QuotaSizes settledSizes() {
    String mark = review.storedMark(SETTLED_SIZES_MARK);
    return mark != null
        ? QuotaSizes.parse(mark)
        : QuotaSizes.of(requireNonNullElse(review.previous(Governed.class), governed).quota());
  }

  private static boolean inProgress(@Nullable String status) {
    return status != null && IN_PROGRESS.contains(status);
  }
}

package io.hpmon.rules.governance;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Difference;
import io.hpmon.model.Governed;
import io.hpmon.model.Reading;
import io.hpmon.review.Review;
import io.hpmon.review.UnknownStatus;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rules for one scheduler config or compute quota. */
final class GovernanceRules {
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
  private static final String SETTLED_SIZES = "settled-sizes";

  private final Review review;
  private final Governed governed;
  private final @Nullable Reading cluster;
  private final GovernedOnCluster about;

  GovernanceRules(Review review, Governed governed) {
    this.review = review;
    this.governed = governed;
    this.cluster = review.view().reading(governed.clusterArn());
    this.about =
        new GovernedOnCluster(governed, cluster == null ? null : cluster.resource().name());
  }

  void apply() {
    // Only a cluster seen to go counts: one that was never listed may just be out of sight.
    if (cluster instanceof Reading.Gone) {
      review.stopReminders();
    }
    if (review.gone() || governed.deleted()) {
      review.noticeOnce(
          DELETED,
          review.firstSight(),
          new GovernedDeleted(about, review.view().stack().stackOptions()));
      review.setSettled(null);
      return;
    }
    if (!review.seen()) {
      review.keepConditions();
      review.keepMarks();
      return;
    }
    if (review.storedMark(DELETED) != null && "Deleting".equals(governed.status())) {
      // Describe, too, may go on showing for a while what it has said was gone.
      review.keepMarks();
      return;
    }
    failed();
    stuck();
    changed();
    governed
        .description()
        .components()
        .forEach((part, status) -> UnknownStatus.known(review, KNOWN, part, status));
    if (!UnknownStatus.known(review, KNOWN, "", governed.status())) {
      review.keepConditions();
    }
  }

  private void failed() {
    var failed = new GovernedFailed(about);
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

  private void stuck() {
    String status = governed.status();
    if (status != null && inProgress(status)) {
      Instant since = review.timerStart(review.key(GovernedStuck.typeFor(governed)), status);
      if (review.hasLasted(since, review.thresholds().stuckAfter())) {
        review.conditionHolds(new GovernedStuck(about, status, since));
      }
    }
  }

  private void changed() {
    Map<String, Object> settled = review.settled();
    QuotaSizes sizes = QuotaSizes.of(governed.quota());
    QuotaSizes settledSizes = settledSizes();
    if (governed.atRest() && !governed.settings().equals(settled)) {
      if (settled != null) {
        review.notice(
            new GovernedChanged(
                about,
                Difference.between(settled, governed.settings()),
                settledSizes.cutsTo(sizes)));
      }
      review.setSettled(governed.settings());
    } else if (!settledSizes.equals(sizes)) {
      review.setMark(SETTLED_SIZES, settledSizes.text());
    }
  }

  /**
   * The quota's sizes before the update that is in progress. A mark keeps them once the stored
   * quota has the new ones.
   */
  private QuotaSizes settledSizes() {
    String mark = review.storedMark(SETTLED_SIZES);
    return mark != null
        ? QuotaSizes.parse(mark)
        : QuotaSizes.of(requireNonNullElse(review.previous(Governed.class), governed).quota());
  }

  private static boolean inProgress(@Nullable String status) {
    return status != null && IN_PROGRESS.contains(status);
  }
}

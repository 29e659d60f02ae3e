package io.hpmon.rules.plan;

import static java.util.Objects.requireNonNull;

import io.hpmon.model.AlertType;
import io.hpmon.model.Block;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Plan;
import io.hpmon.model.Stage;
import io.hpmon.model.Stretch;
import io.hpmon.model.condition.CountdownProgress;
import io.hpmon.review.Review;
import io.hpmon.review.ScopeView;
import io.hpmon.review.UnknownStatus;
import io.hpmon.rules.reserved.Countdown;
import io.hpmon.rules.reserved.RecentUse;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The rules for a plan's blocks. Those that go by the clock run on when the plan cannot be read.
 */
final class BlockRules {
  private static final Duration HANDOVER_AHEAD = Duration.ofHours(24);

  private final Review review;
  private final Plan plan;
  private final @Nullable Plan previous;
  private final List<Stretch> stretches;
  private final Instant now;

  BlockRules(Review review, Plan plan) {
    this.review = review;
    this.plan = plan;
    this.previous = review.previous(Plan.class);
    this.stretches = plan.stretches();
    this.now = review.now();
  }

  void apply() {
    for (Block block : plan.blocks()) {
      failed(block);
      late(block);
      started(block);
    }
    for (Stretch stretch : stretches) {
      countdown(stretch);
      extended(stretch);
      for (Block block : stretch.blocks()) {
        if (stretch.continues(block)) {
          seam(stretch, block);
        } else {
          starting(block);
        }
      }
    }
    expiries();
  }

  static String expiredMark(Plan plan, Block block) {
    return "expired|" + plan.idOf(block);
  }

  /**
   * Of a plan that is no longer listed. Its instances run on to their end, and so does their
   * countdown.
   */
  void whileInUse() {
    boolean inUse = review.view().groupsOn(plan).anyMatch(group -> group.instances() > 0);
    for (Stretch stretch : stretches) {
      boolean counting =
          review.open(review.key(AlertType.RESERVATION_EXPIRING, at(stretch.last()).subject()))
              != null;
      // From the reclaim time on, it is AWS that empties the groups.
      if (inUse
          || (counting
              && !now.isBefore(stretch.reclaimTime())
              && !requireNonNull(review.goneAt()).equals(now))) {
        countdown(stretch);
        if (counting) {
          expired(stretch.last());
        }
      }
    }
  }

  void expiries() {
    plan.validBlocks().forEach(this::expired);
  }

  private void countdown(Stretch stretch) {
    PlanBlock planBlock = at(stretch.last());
    Countdown.of(
            review, review.key(AlertType.RESERVATION_EXPIRING, planBlock.subject()), plan, stretch)
        .ifPresent(
            due -> {
              // Other accounts are looked at only when there is something to say.
              List<ScopeView> others =
                  due.fresh() ? review.view().otherAccountViews().toList() : List.of();
              review.conditionHolds(
                  new BlockExpiring(
                      planBlock,
                      due,
                      review.seen()
                          ? BlockExpiring.Source.READ
                          : review.gone()
                              ? BlockExpiring.Source.REMOVED
                              : BlockExpiring.Source.STORED,
                      Dependents.of(review, plan, others, due.recentPeak()),
                      Impact.of(review.view(), others, planBlock),
                      Successor.of(review.view(), planBlock, due.recentPeak()),
                      ExtensionAdvice.of(review, planBlock)));
            });
  }

  private void expired(Block block) {
    if (block.over(now)) {
      boolean handedOver = stretches.stream().anyMatch(stretch -> stretch.outlasts(block));
      boolean past =
          isNew(block) || handedOver || review.storedMark(expiredMark(plan, block)) != null;
      if (past) {
        review.setMark(expiredMark(plan, block), "");
      } else {
        OpenCondition countdown =
            review.open(review.key(AlertType.RESERVATION_EXPIRING, at(block).subject()));
        review.noticeOnce(
            expiredMark(plan, block),
            false,
            new BlockExpired(
                at(block),
                Dependents.of(review, plan),
                countdown != null && countdown.basis().unused(),
                block.end() == null ? List.of() : Successor.of(review.view(), at(block))));
      }
    }
  }

  private void failed(Block block) {
    review.keepMark(mark("failed", block));
    if (block.has("Failed")) {
      boolean past = review.firstSight() && (block.end() == null || block.over(now));
      // Where AWS shows an extension as a block, this may be the only sign that it failed.
      if (review.storedMark(mark("failed", block)) == null
          && stretches.stream().anyMatch(stretch -> stretch.couldContinueWith(block))) {
        review.endAcknowledgements();
      }
      review.noticeOnce(
          mark("failed", block), past || plan.has("Failed"), new BlockFailed(at(block)));
    }
  }

  private void late(Block block) {
    PlanBlock planBlock = at(block);
    String status = block.status();
    boolean known = status != null && PlanRules.KNOWN.contains(status);
    if (status != null && !known) {
      new UnknownStatus(
              planBlock.subject(),
              plan,
              plan.idOf(block),
              status,
              planBlock.details(),
              planBlock.audience())
          .report(review, review.firstSight() && block.over(now));
    }
    if (!review.seen() || (!known && !block.over(now))) {
      review.keepCondition(review.key(AlertType.RESERVATION_LATE, planBlock.subject()));
    } else if (block.running(now)
        && !plan.lost(block)
        && (block.has("Pending") || block.has("Scheduled"))
        && review.hasLasted(planBlock.start(), review.thresholds().stuckAfter())) {
      review.conditionHolds(new BlockLate(planBlock));
    }
  }

  private void started(Block block) {
    review.keepMark(mark("started", block));
    if (block.has("Active")) {
      boolean atSeam =
          stretches.stream()
              .anyMatch(stretch -> stretch.blocks().contains(block) && stretch.continues(block));
      review.noticeOnce(
          mark("started", block),
          isNew(block) || atSeam || block.over(now),
          new BlockStarted(at(block)));
    }
  }

  private void starting(Block block) {
    Instant start = requireNonNull(block.start());
    if (!now.isBefore(start) || block.has("Active") || block.over(now) || extendsOncePaid(block)) {
      return;
    }
    String mark = mark("starting", block);
    review.keepMark(mark);
    String sent = review.storedMark(mark);
    Stage stage =
        Stage.due(
                review.thresholds().startWarnings(), start, now, review.thresholds().pollInterval())
            .orElse(null);
    if (stage != null
        && CountdownProgress.of(stage, start)
            .isAfter(sent == null ? null : CountdownProgress.parse(sent))) {
      review.noticeOnce(
          mark,
          CountdownProgress.of(stage, start).text(),
          false,
          new BlockStarting(
              at(block),
              Dependents.of(review, plan),
              stage,
              sent == null || !CountdownProgress.parse(sent).moment().equals(start)));
    }
  }

  /** An extension that awaits its payment is no new capacity to prepare for. */
  private boolean extendsOncePaid(Block block) {
    return block.has("Pending")
        && stretches.stream().anyMatch(stretch -> stretch.couldContinueWith(block));
  }

  private void extended(Stretch stretch) {
    if (previous == null || previous.equals(plan)) {
      return;
    }
    List<String> members = stretch.blocks().stream().map(plan::idOf).toList();
    previous.stretches().stream()
        .filter(
            before ->
                members.contains(previous.idOf(before.last())) && !before.last().has("Pending"))
        .map(Stretch::end)
        .max(Comparator.naturalOrder())
        .filter(stretch.end()::isAfter)
        .ifPresent(end -> review.notice(new BlockExtended(at(stretch.last()), end)));
  }

  /** {@code later} takes over from one or more earlier blocks. */
  private void seam(Stretch stretch, Block later) {
    String added = mark("extension", later);
    for (Block earlier : stretch.blocks()) {
      if (!Objects.equals(earlier.end(), later.start())) {
        continue;
      }
      if (review.storedMark(added) != null || endedAStretchLastPoll(earlier)) {
        review.setMark(added, "");
      } else if (!now.isBefore(at(earlier).reclaimTime().minus(HANDOVER_AHEAD))
          && !earlier.over(now)) {
        review.noticeOnce(
            mark("handover", earlier),
            false,
            new BlockHandover(
                at(earlier),
                Dependents.of(
                    review,
                    plan,
                    List.of(),
                    RecentUse.peak(review.marks(), at(earlier).reclaimTime(), now))));
      }
    }
  }

  /** Blocks that were all {@code Pending} were bought together, even though no seam showed yet. */
  private boolean endedAStretchLastPoll(Block block) {
    return previous != null
        && previous.stretches().stream()
            .map(Stretch::last)
            .anyMatch(last -> previous.idOf(last).equals(plan.idOf(block)) && !last.has("Pending"));
  }

  private boolean isNew(Block block) {
    return previous == null || previous.block(plan.idOf(block)).isEmpty();
  }

  private String mark(String name, Block block) {
    return name + "|" + plan.idOf(block);
  }

  private PlanBlock at(Block block) {
    return new PlanBlock(plan, block);
  }
}

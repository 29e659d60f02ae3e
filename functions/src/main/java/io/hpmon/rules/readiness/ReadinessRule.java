package io.hpmon.rules.readiness;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Plan;
import io.hpmon.model.Text;
import io.hpmon.model.alert.ConditionOutcome;
import io.hpmon.model.readiness.Readiness;
import io.hpmon.model.readiness.ReadinessCheck;
import io.hpmon.review.Ending;
import io.hpmon.review.Review;
import io.hpmon.review.ScopeView;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The {@code plan.not-ready} rule. It goes by the checks that the poll's reading has stored with
 * the plan.
 */
@Internal
public record ReadinessRule(Review review, Plan plan) {
  private static final String LAST_DAY = "last-day ";

  public void apply() {
    String key = review.key(AlertType.PLAN_NOT_READY);
    NextStart next = review.gone() ? null : NextStart.of(plan, review.now()).orElse(null);
    Readiness readiness = plan.readiness();
    if (next == null
        || readiness == null
        || !review.now().isBefore(readiness.start())
        || readiness.problems().isEmpty()) {
      return;
    }
    ScopeView view = review.view();
    // An owner without a group on the plan needs a quota only if no other account has a group on it
    // either.
    if (view.otherAccounts().any() && view.groupsOn(plan).findAny().isEmpty()) {
      if (view.otherAccounts().shares(plan.arn()).stream()
          .anyMatch(share -> !share.clusters().isEmpty())) {
        return;
      } else if (!view.otherAccounts().sharesAreComplete(plan.arn())) {
        review.keepCondition(key);
        return;
      }
    }
    OpenCondition open = review.open(key);
    if (open != null && hasStarted()) {
      review.restart(key);
      open = null;
    }
    // A problem that comes and goes, as when a group scales up and down, is new only the first
    // time.
    List<String> known =
        open == null ? List.of() : requireNonNullElse(open.basis().problems(), List.of());
    List<String> all =
        Stream.concat(known.stream(), readiness.problems().stream().map(ReadinessCheck::id))
            .distinct()
            .sorted()
            .toList();
    boolean lastDay = !review.now().isBefore(next.time().minus(ReadinessChecks.LAST_WARNING));
    String stage =
        lastDay || (open != null && open.fingerprint().startsWith(LAST_DAY)) ? LAST_DAY : "ahead ";
    review.conditionHolds(
        new PlanNotReady(
            plan,
            next,
            readiness,
            stage + Text.hash(all.toString()),
            all,
            open == null ? null : known));
  }

  public Ending ending() {
    Ending ending;
    if (review.gone()) {
      ending = Ending.gone(plan);
    } else if (hasStarted()) {
      return Ending.of(
          ConditionOutcome.EXPIRED,
          plan,
          "has reached its start time, and its problems are not fixed");
    } else if (NextStart.of(plan, review.now()).isEmpty()) {
      ending =
          Ending.of(
              ConditionOutcome.SUPERSEDED, plan, "no longer has the block that was going to start");
    } else if (anyGroup(previous()) && !anyGroup(Optional.ofNullable(plan.readiness()))) {
      ending =
          Ending.of(
              ConditionOutcome.SUPERSEDED, plan, "no longer has an instance group in this account");
    } else {
      ending =
          Ending.of(
              ConditionOutcome.RECOVERED,
              plan,
              "has no known problem left for its start"
                  + (review.view().otherAccounts().any() ? " in this account" : ""));
    }
    return ending.and(draft -> draft.detail("problems", null));
  }

  private Optional<Readiness> previous() {
    return Optional.ofNullable(review.previous(Plan.class)).map(Plan::readiness);
  }

  /** Whether the block that the open alert is about has started, by the clock or by its status. */
  private boolean hasStarted() {
    Instant start = previous().map(Readiness::start).orElse(review.now());
    return !review.now().isBefore(start)
        || plan.blocks().stream()
            .anyMatch(block -> start.equals(block.start()) && block.has("Active"));
  }

  private static boolean anyGroup(Optional<Readiness> checked) {
    return checked.stream()
        .flatMap(readiness -> readiness.checks().stream())
        .anyMatch(check -> check.instanceGroup() != null);
  }
}

package io.hpmon.triage;

import static java.util.Objects.requireNonNull;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Severity;
import io.hpmon.model.alert.AlertIdentity;
import io.hpmon.model.condition.ConditionFacts;
import io.hpmon.model.condition.Stake;
import io.hpmon.model.condition.StakeHistory;
import io.hpmon.model.triage.Acknowledgement;
import io.hpmon.model.triage.Attention;
import io.hpmon.model.triage.HoldReason;
import io.hpmon.model.triage.NotificationState;
import io.hpmon.model.triage.NotificationState.Wait;
import io.hpmon.review.Fact;
import io.hpmon.review.News;
import io.hpmon.review.TriageHint;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides who hears of a condition: when it fires, while it is open, and when it ends. The rule
 * numbers are those of docs/triage.md.
 *
 * @param ended how the condition last ended, if that was within a week
 */
record ConditionRules(TriageContext context, Memory.@Nullable Ended ended) {
  private static final Duration FAILING_READS_WAIT = Duration.ofMinutes(30);
  private static final Duration ROUTINE_WAIT = Duration.ofHours(2);

  /** Rule 3: these hints mean that another alert, a spare instance or an update covers this one. */
  private static final List<Map.Entry<TriageHint, HoldReason>> CAUSES =
      List.of(
          Map.entry(TriageHint.OUTAGE, HoldReason.OUTAGE),
          Map.entry(TriageHint.GROUPS_SHORT, HoldReason.GROUPS_SHORT),
          Map.entry(TriageHint.SPARE_LEFT, HoldReason.SPARE_LEFT),
          Map.entry(TriageHint.CLUSTER_OUTAGE, HoldReason.CLUSTER_OUTAGE),
          Map.entry(TriageHint.CLUSTER_UPDATE, HoldReason.CLUSTER_UPDATE));

  Decision decide(News news) {
    if (news instanceof News.Ends ends) {
      return ends(ends);
    }
    if (news instanceof News.Continues continuing) {
      return continues(continuing);
    }
    var fires = (News.Fires) news;
    OpenCondition stored = fires.stored();
    NotificationState notification =
        stored == null
            ? begin(fires.fact())
            : carriedOver(
                stored.telling().withSeverity(fires.identity().severity()),
                fires.fact(),
                fires.worse());
    HoldReason hold = hold(fires, notification, stored == null ? context.at() : stored.since());
    return send(Alert.State.FIRING, fires, notification, hold, fires.fact().conditionFacts());
  }

  /** Rule 6: whoever was told is told of the end, even under a silence, and nobody else is. */
  private Decision ends(News.Ends ends) {
    OpenCondition stored = ends.stored();
    if (stored.heard()) {
      Attention attention = stored.telling().paged() ? Attention.PAGE : Attention.TELL;
      return Decision.of(ends, Alert.State.RESOLVED, attention, null, null);
    }
    // With triage off, only an acknowledgement puts a condition in the digest.
    boolean digested = context.enabled() || stored.telling().hold() == HoldReason.ACKNOWLEDGED;
    if (context.silenced() || stored.silenced() || !digested) {
      return Decision.of(ends, Alert.State.RESOLVED, Attention.NONE, null, null);
    }
    return Decision.of(ends, Alert.State.RESOLVED, Attention.DIGEST, HoldReason.NEVER_TOLD, null);
  }

  /**
   * Rule 7: a wait, a silence and an acknowledgement each end with an announcement. So does leaving
   * a condition to another account, once that account no longer judges it.
   */
  private Decision continues(News.Continues continuing) {
    OpenCondition stored = continuing.stored();
    NotificationState notification =
        carriedOver(stored.telling(), continuing.fact(), continuing.worse());
    boolean silenceOrAckEnded =
        (stored.telling().acknowledgement() != null && notification.acknowledgement() == null)
            || (stored.silenced() && !context.silenced());
    boolean due = continuing.reminderDue() || silenceOrAckEnded;
    if (!due && !continuing.worse() && worseningPassed(notification, stored.stakes())) {
      notification = notification.withHold(null).withWait(null);
    }
    boolean takesOver = false;
    if (context.enabled()
        && !context.silenced()
        && context.shared().isAbandoned(notification, stored.heard() && !stored.silenced())) {
      SharedAlert.Told elsewhere = context.toldElsewhere();
      takesOver =
          elsewhere == SharedAlert.Told.NOBODY
              || (elsewhere == SharedAlert.Told.SOME && !stored.heard());
      notification =
          takesOver
              ? notification.withHold(HoldReason.TOLD_ELSEWHERE)
              : notification.withToldBy(context.shared().toldBy());
    }
    if (!due
        && !takesOver
        && !continuing.worse()
        && (context.silenced()
            || notification.hold() == null
            || (notification.hold() == HoldReason.TOLD_ELSEWHERE && context.enabled()))) {
      return Decision.of(
          continuing,
          null,
          context.silenced() ? Attention.NONE : Attention.DIGEST,
          notification.hold(),
          notification);
    }
    HoldReason hold = hold(continuing, notification, stored.since());
    if (!due && hold != null) {
      return Decision.of(continuing, null, Attention.DIGEST, hold, notification.withHold(hold));
    }
    if (silenceOrAckEnded && hold != null && !continuing.worse()) {
      notification = notification.withReminderOwed();
    }
    // A critical condition fires again when its wait ends. During or after a silence or an
    // acknowledgement, it is a reminder.
    boolean firstPage =
        continuing.identity().severity() == Severity.CRITICAL
            && notification.hold() != null
            && notification.hold() != HoldReason.ACKNOWLEDGED
            && hold == null
            && !notification.paged()
            && !stored.silenced()
            && !context.silenced();
    return send(
        firstPage ? Alert.State.FIRING : Alert.State.REMINDER,
        continuing,
        notification,
        hold,
        continuing.fact() == null ? stored.basis() : continuing.fact().conditionFacts());
  }

  private NotificationState begin(Fact fact) {
    // A countdown to a new end is never old news. Nor is a condition that nobody was told of.
    ConditionFacts told =
        ended == null || fact.conditionFacts().progress() != null ? null : ended.told();
    return NotificationState.begin(told, fact.pagerGroup()).withWait(newWait(fact));
  }

  /**
   * An acknowledgement ends when its time is up, or when the condition gets worse. A worse
   * condition may also start a wait, but a wait that is running does not start over.
   */
  private NotificationState carriedOver(
      NotificationState notification, @Nullable Fact fact, boolean worse) {
    if (worse) {
      Wait fresh = newWait(requireNonNull(fact));
      Wait running = runningWait(notification);
      return notification
          .withAcknowledgement(null)
          .withWait(
              fresh != null && running != null ? new Wait(fresh.reason(), running.until()) : fresh);
    }
    Acknowledgement given = notification.acknowledgement();
    return given != null && given.hasExpired(context.at())
        ? notification.withAcknowledgement(null)
        : notification;
  }

  /** Whether a held worsening has passed, so that people no longer need to hear of it. */
  private static boolean worseningPassed(
      NotificationState notification, @Nullable StakeHistory stakes) {
    Stake told = notification.toldStake();
    return notification.hold() != null
        && notification.hold() != HoldReason.TOLD_ELSEWHERE
        && !notification.reminderOwed()
        && stakes != null
        && told != null
        && !stakes.latest().worseThan(told);
  }

  private @Nullable Wait runningWait(NotificationState notification) {
    Wait wait = notification.routine();
    return wait != null && context.at().isBefore(wait.until()) ? wait : null;
  }

  /** Rules 1 and 2: the wait that would begin now, if something routine explains the condition. */
  private @Nullable Wait newWait(Fact fact) {
    Set<TriageHint> hints = fact.hints();
    Instant now = context.at();
    if (hints.contains(TriageHint.READS_FAIL)
        && !hints.contains(TriageHint.RECLAIM_WITHIN_4_HOURS)) {
      return new Wait(HoldReason.BRIEF_OUTAGE, now.plus(FAILING_READS_WAIT));
    } else if (hints.contains(TriageHint.AFTER_REPAIR)) {
      return new Wait(HoldReason.AFTER_REPAIR, now.plus(ROUTINE_WAIT));
    }
    return hints.contains(TriageHint.IN_PROGRESS)
        ? new Wait(HoldReason.IN_PROGRESS, now.plus(ROUTINE_WAIT))
        : null;
  }

  /**
   * Why the alert is held back, or null. The first reason that applies wins, in the order of
   * docs/triage.md.
   */
  private @Nullable HoldReason hold(News news, NotificationState notification, Instant since) {
    if (notification.acknowledgement() != null) {
      return HoldReason.ACKNOWLEDGED;
    }
    if (!context.enabled() || notification.paged()) {
      return null;
    }
    AlertIdentity identity = news.identity();
    Fact fact = news.fact();
    Set<TriageHint> hints = fact == null ? Set.of() : fact.hints();
    Wait wait = runningWait(notification);
    HoldReason waitReason =
        wait == null
                || (wait.reason() == HoldReason.IN_PROGRESS && hints.contains(TriageHint.STALLED))
            ? null
            : wait.reason();
    if (identity.severity() == Severity.CRITICAL) {
      return fact == null || hints.contains(TriageHint.READS_FAIL) ? waitReason : null;
    }
    if (context.waitsForItsCluster(identity)) {
      return HoldReason.CLUSTER_FAILED;
    }
    for (var cause : CAUSES) {
      // A poll that cannot read the resource does not show that the cause is over.
      if (fact == null ? notification.hold() == cause.getValue() : hints.contains(cause.getKey())) {
        return cause.getValue();
      }
    }
    ConditionFacts told = notification.told();
    // Between two stages, a poll that cannot tell whether the plan is in use keeps the hold.
    boolean drained =
        hints.contains(TriageHint.DRAINED)
            || (news instanceof News.Continues
                && notification.hold() == HoldReason.NOTHING_AT_STAKE
                && !hints.contains(TriageHint.AT_STAKE));
    if (drained && told != null && told.unused()) {
      return HoldReason.NOTHING_AT_STAKE;
    }
    if (hints.contains(TriageHint.LAST_DAY)
        || (fact == null && notification.hold() == HoldReason.LAST_DAY)) {
      return HoldReason.LAST_DAY;
    }
    if (waitReason != null) {
      return waitReason;
    }
    boolean oldNews =
        notification.returned()
            && told != null
            && (fact == null || !fact.conditionFacts().clearlyWorseThan(told));
    return oldNews
            && (identity.type().treatment() == AlertType.Treatment.IDLENESS
                || context.at().isBefore(since.plus(ROUTINE_WAIT)))
        ? HoldReason.OLD_NEWS
        : null;
  }

  private Decision send(
      Alert.State state,
      News news,
      NotificationState notification,
      @Nullable HoldReason hold,
      ConditionFacts facts) {
    if (context.silenced()) {
      return Decision.of(news, state, Attention.NONE, null, notification);
    }
    if (hold != null) {
      return Decision.of(news, state, Attention.DIGEST, hold, notification.withHold(hold));
    }
    SharedAlert.Told elsewhere = context.toldElsewhere();
    if (elsewhere == SharedAlert.Told.EVERYONE) {
      return Decision.of(
          news,
          state,
          Attention.DIGEST,
          HoldReason.TOLD_ELSEWHERE,
          notification
              .notified(facts, false)
              .withHold(HoldReason.TOLD_ELSEWHERE)
              .withToldBy(context.shared().toldBy()));
    }
    // Rule 1: once a key has paged, all that this account tells of it pages too.
    Attention usual = Attention.of(news.identity().severity());
    Attention attention =
        notification.paged()
            ? Attention.PAGE
            : elsewhere == SharedAlert.Told.NOBODY ? usual : Attention.TELL;
    return Decision.of(
            news,
            state,
            attention,
            attention.compareTo(usual) < 0 ? HoldReason.TOLD_ELSEWHERE : null,
            notification
                .notified(facts, attention == Attention.PAGE)
                .withToldBy(
                    elsewhere == SharedAlert.Told.SOME && !notification.paged()
                        ? context.shared().toldBy()
                        : null))
        .explained(
            news instanceof News.Continues ? notification.hold() : null,
            notification.returned() && ended != null ? ended.at() : null,
            List.of());
  }
}

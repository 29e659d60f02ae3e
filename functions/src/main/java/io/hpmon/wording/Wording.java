package io.hpmon.wording;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.Audience;
import io.hpmon.model.Finding;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.Text;
import io.hpmon.model.alert.AlertIdentity;
import io.hpmon.model.alert.ConditionOutcome;
import io.hpmon.model.alert.StillOpen;
import io.hpmon.model.condition.ConditionFacts;
import io.hpmon.model.condition.Stake;
import io.hpmon.model.condition.StakeHistory;
import io.hpmon.model.triage.NotificationState;
import io.hpmon.review.Audiences;
import io.hpmon.review.Draft;
import io.hpmon.review.Fact;
import io.hpmon.review.News;
import io.hpmon.review.ResourceUpdate;
import io.hpmon.review.Review;
import io.hpmon.triage.Decision;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The last step of an evaluation: writes the alerts that triage decided on, and makes an update of
 * each review.
 */
@Internal
public final class Wording {
  private final ScopeHead head;
  private final Instant now;
  private final ZoneId zone;

  /** By key, the findings of open conditions whose words have changed in this poll. */
  private final Map<String, Finding> reworded = new HashMap<>();

  public Wording(ScopeHead head, Instant now, ZoneId zone) {
    this.head = head;
    this.now = now;
    this.zone = zone;
  }

  /**
   * Updates the text of a condition that stays open. Call it for all news before {@link #update},
   * because an alert also quotes the titles of other open conditions.
   */
  public void refresh(Review review, News news) {
    // A countdown's text needs lookups, and its headline stays true without an update.
    if (!(news instanceof News.Continues continuing)
        || continuing.fact() == null
        || continuing.stored().basis().progress() != null) {
      return;
    }
    Finding stored = continuing.stored().finding();
    Finding latest = Draft.of(continuing.fact(), head.scope(), now, zone);
    // Other text may change at every poll, such as a request id, and is not worth a write.
    if (!latest.title().equals(stored.title())
        || !numbers(latest).equals(numbers(stored))
        || !review.resource().equals(requireNonNull(review.before()).resource())) {
      reworded.put(
          stored.key(),
          stored.reworded(latest.title(), latest.summary(), latest.nextSteps(), latest.details()));
    }
  }

  public ResourceUpdate update(Review review, List<Decision> decisions) {
    var open = new TreeMap<>(review.memory().open());
    var marks = new TreeMap<>(review.marks());
    var entries = new ArrayList<ResourceUpdate.Entry>();
    for (Decision decision : decisions) {
      News news = decision.news();
      if (news instanceof News.Notice notice) {
        entries.add(notice(review, notice, decision, marks));
      } else if (news instanceof News.Fires fires) {
        entries.add(condition(review, decision, fires.stored()));
      } else if (news instanceof News.Ends ends) {
        entries.add(ends(review, ends, decision));
      } else if (news instanceof News.Continues continuing) {
        OpenCondition stored = latest(continuing.stored());
        if (decision.state() == null) {
          open.put(
              news.identity().key(),
              stored.with(decision.silenced(), requireNonNull(decision.notification())));
        } else {
          entries.add(condition(review, decision, stored));
        }
      }
    }
    return review.update(open, marks, entries);
  }

  /**
   * Removes the notice's mark from {@code marks}: it must be stored only together with the alert.
   */
  private ResourceUpdate.Entry notice(
      Review review, News.Notice notice, Decision decision, Map<String, String> marks) {
    News.FromEvent event = notice.event();
    Draft draft =
        draft(
            review,
            notice.identity().withSeverity(notice.fact().severityIfFirstOf(decision.firstOf())),
            decision,
            false);
    notice.fact().writeText(draft);
    String mark = notice.mark();
    if (mark != null) {
      marks.compute(mark, (name, unsent) -> review.storedMark(name));
    }
    return new ResourceUpdate.Entry(
        alert(draft, decision, null, event == null ? now : event.at()),
        mark == null ? Map.of() : Map.of(mark, requireNonNull(review.marks().get(mark))),
        null,
        null,
        decision.notes(),
        event,
        decision.claim());
  }

  private ResourceUpdate.Entry condition(
      Review review, Decision decision, @Nullable OpenCondition stored) {
    News news = decision.news();
    boolean told = decision.told();
    boolean heard = stored != null && stored.heard();
    Draft draft = draft(review, news.identity(), decision, told && !heard);
    Fact fact = news.fact();
    if (fact != null) {
      fact.writeText(draft);
    } else {
      draft.repeat(requireNonNull(stored));
    }
    // The open condition is stored without the lines below, which are true only now.
    Finding toStore = draft.build();
    if (fact != null) {
      fact.writeTextForThisAlert(draft);
    }
    NotificationState notification = requireNonNull(decision.notification());
    if (notification.acknowledgement() != null) {
      draft.say("It was " + notification.acknowledgement().inWords());
    } else {
      offerAcknowledgement(draft, news.identity());
    }
    StakeHistory stakes = stored == null ? null : stored.stakes();
    Stake stake = fact != null ? fact.stake() : stakes == null ? null : stakes.latest();
    // A reminder shows people the latest numbers, so it counts as a firing at those numbers.
    if (stake != null && (told || news instanceof News.Fires)) {
      stakes = StakeHistory.sentAt(stake, stakes);
    }
    if (told) {
      notification =
          notification
              .withMoreAudience(toStore.audience())
              .withLastTold(
                  new NotificationState.LastTold(
                      toStore.title(),
                      stake == null ? null : stake.worst(notification.toldStake()),
                      false));
    }
    Fact fired = news instanceof News.Fires ? fact : null;
    var open =
        new OpenCondition(
            toStore,
            fired == null ? requireNonNull(stored).fingerprint() : fired.fingerprint(),
            stored == null ? now : stored.since(),
            now,
            decision.silenced(),
            told || heard,
            fired == null ? requireNonNull(stored).basis() : fired.conditionFacts(),
            notification,
            stakes);
    return new ResourceUpdate.Entry(
        alert(draft, decision, null, now),
        Map.of(),
        open,
        null,
        decision.notes(),
        null,
        decision.claim());
  }

  private ResourceUpdate.Entry ends(Review review, News.Ends ends, Decision decision) {
    OpenCondition open = ends.stored();
    Draft draft =
        draft(review, ends.identity(), decision, false)
            .details(open.finding().details())
            .audience(requireNonNullElse(open.telling().audience(), open.finding().audience()));
    ConditionOutcome outcome = ends.ending().outcome();
    ends.ending().wording().accept(draft);
    // People know it by the title that they last got, even if its numbers have changed since.
    NotificationState.LastTold last = open.telling().lastTold();
    String known = last == null || open.basis().progress() != null ? open.headline() : last.title();
    draft
        .detail("outcome", outcome.label())
        .say("This ends the alert that began at " + draft.when(open.since()) + ": " + known + ".");
    return new ResourceUpdate.Entry(
        alert(draft, decision, outcome, now),
        Map.of(),
        null,
        new Memory.Ended(now, lastTold(review, open)),
        decision.notes(),
        null,
        null);
  }

  /** What people were last told. For an idle period, it is updated to the period's whole length. */
  private @Nullable ConditionFacts lastTold(Review review, OpenCondition open) {
    ConditionFacts told = open.telling().told();
    return told == null || open.telling().returned()
        ? told
        : told.withIdleLength(review.lengthOf(open));
  }

  private OpenCondition latest(OpenCondition open) {
    return open.with(reworded.getOrDefault(open.finding().key(), open.finding()));
  }

  private static Map<String, Object> numbers(Finding finding) {
    var numbers = new HashMap<>(finding.details());
    numbers.values().removeIf(value -> !(value instanceof Number));
    return numbers;
  }

  private static void offerAcknowledgement(Draft draft, AlertIdentity identity) {
    draft.stackCommand(
        "To acknowledge this alert, so that you get no more messages unless the problem gets worse"
            + " or ends:",
        List.of(
            "ack",
            identity.name(),
            "--type",
            identity.type().label(),
            "--scope",
            draft.scope().id()),
        "Working on it");
  }

  private Draft draft(Review review, AlertIdentity identity, Decision decision, boolean firstTold) {
    Fact fact = decision.news().fact();
    // A condition that ends because this account has lost the plan goes on in the others.
    boolean concernsOthers = fact == null ? !review.gone() : fact.concernsOtherAccounts();
    return new Draft(identity, head.scope(), now, zone)
        .inPoll(review.view(), decision.firstOf(), firstTold)
        .audience(fact == null ? Audience.NONE : fact.audience())
        .audience(
            concernsOthers
                ? Audiences.everywhere(review, identity)
                : Audiences.here(review, identity));
  }

  private Alert alert(
      Draft draft, Decision decision, @Nullable ConditionOutcome outcome, Instant at) {
    Finding own = ClosingLines.add(draft, decision).build();
    List<String> stillOpen = StillOpen.lines(decision.alsoOpen(), this::latest, zone);
    stillOpen.forEach(draft::say);
    Finding finding = stillOpen.isEmpty() ? own : draft.build();
    Alert.State state = requireNonNull(decision.state());
    // Only one evaluation of a revision is ever stored, so this id is unique.
    String id = Text.hash(finding.key() + " " + state + " " + head.revision() + " " + at);
    return new Alert(
        id,
        head.scope(),
        at,
        state,
        decision.silenced(),
        finding,
        outcome,
        decision
            .handling()
            .withText(draft.timeLeftInTitle(), stillOpen.isEmpty() ? null : own.summary().length()),
        head.accountName());
  }
}

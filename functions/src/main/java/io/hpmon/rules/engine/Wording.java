package io.hpmon.rules.engine;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.Basis;
import io.hpmon.model.Finding;
import io.hpmon.model.Matter;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Outcome;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.Text;
import io.hpmon.model.Tracked;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The last step: words the news that is to be sent, and makes each settlement an update. */
@Internal
public final class Wording {
  private static final Duration ENDED_KEPT_FOR = Duration.ofDays(7);

  private final ScopeHead head;
  private final Instant now;
  private final ZoneId zone;

  public Wording(ScopeHead head, Instant now, ZoneId zone) {
    this.head = head;
    this.now = now;
    this.zone = zone;
  }

  public Update update(Settlement settlement, Function<News, Verdict> verdicts) {
    Review review = settlement.review();
    var open = new TreeMap<>(review.memory.open());
    var marks = new TreeMap<>(review.marks);
    var entries = new ArrayList<Update.Entry>();
    for (News news : settlement.news()) {
      Verdict verdict = verdicts.apply(news);
      if (news instanceof News.Notice notice) {
        entries.add(notice(review, notice, verdict, marks));
      } else if (news instanceof News.Fires fires) {
        entries.add(fires(fires, verdict));
      } else if (news instanceof News.Ends ends) {
        entries.add(ends(review, ends, verdict));
      } else if (news instanceof News.Stands stands && verdict.sent()) {
        entries.add(reminder(stands, verdict));
      } else if (news instanceof News.Stands stands) {
        open.put(stands.matter().key(), stands.known().withSilenced(verdict.silenced()));
      }
    }
    var ended = new TreeMap<>(review.memory.endedLately());
    ended.values().removeIf(one -> review.lasted(one.at(), ENDED_KEPT_FOR));
    Tracked before = review.before();
    var base =
        new Tracked(
            review.resource(),
            review.goneAt(),
            new Memory(open, marks, review.timers, review.settled(), ended),
            before == null ? 0 : before.version());
    return new Update(review.resource(), before, base, Transitions.of(review), entries);
  }

  /** Takes the notice's mark out of {@code marks}, since it holds only once the alert is stored. */
  private Update.Entry notice(
      Review review, News.Notice notice, Verdict verdict, Map<String, String> marks) {
    Alert alert = alert(Alert.State.NOTICE, worded(notice.matter(), notice.fact()), verdict, null);
    String mark = notice.mark();
    if (mark == null) {
      return new Update.Entry(alert, Map.of(), null);
    }
    marks.compute(mark, (name, unsent) -> review.recall(name));
    return new Update.Entry(alert, Map.of(mark, requireNonNull(review.marks.get(mark))), null);
  }

  private Update.Entry fires(News.Fires fires, Verdict verdict) {
    Fact fact = fires.fact();
    return condition(
        alert(Alert.State.FIRING, worded(fires.matter(), fact), verdict, null),
        fact.fingerprint(),
        fact.basis(),
        fires.known());
  }

  private Update.Entry reminder(News.Stands stands, Verdict verdict) {
    OpenCondition known = stands.known();
    Finding latest =
        stands.fact() == null ? known.finding() : worded(stands.matter(), stands.fact());
    return condition(
        alert(Alert.State.REMINDER, latest, verdict, null),
        known.fingerprint(),
        known.basis(),
        known);
  }

  private Update.Entry condition(
      Alert alert, String fingerprint, Basis basis, @Nullable OpenCondition known) {
    boolean heard = !alert.silenced() || (known != null && known.heard());
    return new Update.Entry(
        alert,
        Map.of(),
        new OpenCondition(
            alert.finding(),
            fingerprint,
            known == null ? now : known.since(),
            now,
            alert.silenced(),
            heard,
            basis));
  }

  private Update.Entry ends(Review review, News.Ends ends, Verdict verdict) {
    OpenCondition open = ends.known();
    Finding was = open.finding();
    Draft draft = draft(ends.matter()).details(was.details()).audience(was.audience());
    if (was.details().containsKey("status")) {
      draft.detail("status", review.gone() ? null : review.resource().status());
    }
    Outcome outcome = ends.ending().outcome();
    ends.ending().wording().accept(draft);
    draft.detail("outcome", outcome.label());
    draft.say(
        "This ends the alert that began at "
            + draft.when(open.since())
            + ": "
            + open.headline()
            + ".");
    return new Update.Entry(
        alert(Alert.State.RESOLVED, draft.build(), verdict, outcome), Map.of(), null);
  }

  private Finding worded(Matter matter, Fact fact) {
    Draft draft = draft(matter);
    fact.word(draft);
    return draft.build();
  }

  private Draft draft(Matter matter) {
    return new Draft(matter, head.scope(), now, zone);
  }

  // Only one evaluation of a revision is ever stored, and it says each thing once.
  private Alert alert(
      Alert.State state, Finding finding, Verdict verdict, @Nullable Outcome outcome) {
    String id = Text.hash(finding.key() + " " + state + " " + head.revision() + " " + now);
    return new Alert(id, head.scope(), now, state, verdict.silenced(), finding, outcome);
  }
}

package io.hpmon.rules.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.Basis;
import io.hpmon.model.Finding;
import io.hpmon.model.Matter;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Outcome;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.Stake;
import io.hpmon.model.Stakes;
import io.hpmon.model.Telling;
import io.hpmon.model.Text;
import io.hpmon.model.Tracked;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The last step: words the news that is to be sent, and makes each settlement an update. */
@Internal
public final class Wording {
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
        entries.add(
            condition(
                review,
                fires,
                fires.known(),
                fires.fact().fingerprint(),
                fires.fact().basis(),
                verdict));
      } else if (news instanceof News.Ends ends) {
        entries.add(ends(review, ends, verdict));
      } else if (news instanceof News.Stands stands && verdict.state() != null) {
        entries.add(
            condition(
                review,
                stands,
                stands.known(),
                stands.known().fingerprint(),
                stands.known().basis(),
                verdict));
      } else if (news instanceof News.Stands stands) {
        open.put(
            stands.matter().key(),
            stands.known().with(verdict.silenced(), requireNonNull(verdict.telling())));
      }
    }
    Tracked before = review.before();
    var memory =
        new Memory(
            open,
            marks,
            review.timers,
            review.settled(),
            review.memory.ended(),
            review.memory.notes(),
            review.meter());
    var base =
        new Tracked(
            review.resource(), review.goneAt(), memory, before == null ? 0 : before.version());
    return new Update(
        review.resource(), before, base, Transitions.of(review), review.page, entries);
  }

  /** Takes the notice's mark out of {@code marks}, since it holds only once the alert is stored. */
  private Update.Entry notice(
      Review review, News.Notice notice, Verdict verdict, Map<String, String> marks) {
    News.FromEvent event =
        requireNonNullElse(notice.event(), new News.FromEvent(now, null, List.of()));
    Draft draft =
        draft(
            review,
            notice.matter().at(notice.fact().severityAsFirstOf(verdict.story().firstOf())),
            verdict);
    notice.fact().word(draft);
    Alert alert = alert(Background.add(draft, notice, verdict).build(), verdict, null, event.at());
    String mark = notice.mark();
    if (mark != null) {
      marks.compute(mark, (name, unsent) -> review.recall(name));
    }
    return new Update.Entry(
        alert,
        mark == null ? Map.of() : Map.of(mark, requireNonNull(review.marks.get(mark))),
        null,
        null,
        Stream.concat(event.notes().stream(), verdict.notes().stream()).toList(),
        event.takes());
  }

  private Update.Entry condition(
      Review review,
      News news,
      @Nullable OpenCondition known,
      String fingerprint,
      Basis basis,
      Verdict verdict) {
    boolean told = verdict.handling().attention().told();
    boolean heard = known != null && known.heard();
    Draft draft = draft(review, news.matter(), verdict).firstTold(told && !heard);
    Fact fact = news.fact();
    if (fact != null) {
      fact.word(draft);
    } else {
      draft.repeat(requireNonNull(known).finding());
    }
    // Stored without what follows, which is true only now.
    Finding plain = draft.build();
    if (fact != null) {
      fact.wordForThisAlert(draft);
    }
    Telling telling = requireNonNull(verdict.telling());
    if (telling.acknowledgement() != null) {
      draft.say("It was " + telling.acknowledgement().inWords());
    } else {
      offerAcknowledgement(draft, news.matter());
    }
    Alert alert = alert(Background.add(draft, news, verdict).build(), verdict, null, now);

    Stakes stakes = known == null ? null : known.stakes();
    Stake stake = fact != null ? fact.stake() : stakes == null ? null : stakes.latest();
    // A reminder that people get has the latest numbers, so it counts as a firing at those.
    if (stake != null && (told || news instanceof News.Fires)) {
      stakes = Stakes.sentAt(stake, stakes);
    }
    if (told) {
      telling =
          telling
              .reaching(plain.audience())
              .knowing(
                  new Telling.LastTold(
                      plain.title(), stake == null ? null : stake.worst(telling.toldStake())));
    }
    var open =
        new OpenCondition(
            plain,
            fingerprint,
            known == null ? now : known.since(),
            now,
            alert.silenced(),
            told || heard,
            basis,
            telling,
            stakes);
    return new Update.Entry(alert, Map.of(), open, null, verdict.notes(), null);
  }

  private Update.Entry ends(Review review, News.Ends ends, Verdict verdict) {
    OpenCondition open = ends.known();
    Finding was = open.finding();
    Draft draft =
        draft(review, ends.matter(), verdict)
            .details(was.details())
            .audience(requireNonNullElse(open.telling().audience(), was.audience()));
    if (was.details().containsKey("status")) {
      draft.detail("status", review.gone() ? null : review.resource().status());
    }
    Outcome outcome = ends.ending().outcome();
    ends.ending().wording().accept(draft);
    // By the title that people know it by, where its numbers have changed since.
    Telling.LastTold last = open.telling().lastTold();
    String known = last == null || open.basis().progress() != null ? open.headline() : last.title();
    draft
        .detail("outcome", outcome.label())
        .say("This ends the alert that began at " + draft.when(open.since()) + ": " + known + ".");
    return new Update.Entry(
        alert(Background.add(draft, ends, verdict).build(), verdict, outcome, now),
        Map.of(),
        null,
        new Memory.Ended(now, lastTold(review, open)),
        verdict.notes(),
        null);
  }

  /**
   * An idle period that people were told of is remembered with its whole length, from when its
   * timer began.
   */
  private @Nullable Basis lastTold(Review review, OpenCondition open) {
    Basis told = open.telling().told();
    Memory.Timer timer = review.timer(open.finding().key());
    return told == null || open.telling().returned()
        ? told
        : told.lasting(Duration.between(timer == null ? open.since() : timer.since(), now));
  }

  private static void offerAcknowledgement(Draft draft, Matter matter) {
    draft.stackCommand(
        "To say that it is in hand, and hear no more unless it gets worse or ends:",
        List.of(
            "ack", matter.name(), "--type", matter.type().label(), "--scope", draft.scope().id()),
        "On it");
  }

  private Draft draft(Review review, Matter matter, Verdict verdict) {
    return new Draft(matter, head.scope(), now, zone)
        .toldAs(verdict.story().firstOf())
        .asking(review.view().lookups())
        .in(review.view().installation())
        .audience(Audiences.everywhere(review, matter));
  }

  // Only one evaluation of a revision is ever stored, and it says each thing once.
  private Alert alert(Finding finding, Verdict verdict, @Nullable Outcome outcome, Instant at) {
    Alert.State state = requireNonNull(verdict.state());
    String id = Text.hash(finding.key() + " " + state + " " + head.revision() + " " + at);
    return new Alert(
        id,
        head.scope(),
        at,
        state,
        verdict.silenced(),
        finding,
        outcome,
        verdict.handling(),
        head.accountName());
  }
}

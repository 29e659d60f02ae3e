package io.hpmon.rules.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.Basis;
import io.hpmon.model.Finding;
import io.hpmon.model.Installation;
import io.hpmon.model.Matter;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Outcome;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.Telling;
import io.hpmon.model.Text;
import io.hpmon.model.Tracked;
import io.hpmon.model.Words;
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
    Draft draft = draft(review, notice.matter(), verdict);
    notice.fact().word(draft);
    Alert alert = alert(story(draft, verdict, null).build(), verdict, null, event.at());
    String mark = notice.mark();
    if (mark != null) {
      marks.compute(mark, (name, unsent) -> review.recall(name));
    }
    return new Update.Entry(
        alert,
        mark == null ? Map.of() : Map.of(mark, requireNonNull(review.marks.get(mark))),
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
    Draft draft = draft(review, news.matter(), verdict);
    if (news.fact() != null) {
      news.fact().word(draft);
    } else {
      draft.repeat(requireNonNull(known).finding());
    }
    // Stored without its story, which is true only now.
    Finding plain = draft.build();
    Telling telling = requireNonNull(verdict.telling());
    if (telling.acknowledgement() != null) {
      draft.say("It was " + telling.acknowledgement().inWords());
    } else {
      offerAcknowledgement(draft, news.matter(), review.view().installation());
    }
    Alert alert = alert(story(draft, verdict, known).build(), verdict, null, now);
    boolean told = alert.attention().told();
    var open =
        new OpenCondition(
            plain,
            fingerprint,
            known == null ? now : known.since(),
            now,
            alert.silenced(),
            told || (known != null && known.heard()),
            basis,
            told ? telling.reaching(plain.audience()) : telling);
    return new Update.Entry(alert, Map.of(), open, verdict.notes(), null);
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
    draft
        .detail("outcome", outcome.label())
        .say(
            "This ends the alert that began at "
                + draft.when(open.since())
                + ": "
                + open.headline()
                + ".");
    return new Update.Entry(
        alert(story(draft, verdict, null).build(), verdict, outcome, now),
        Map.of(),
        null,
        verdict.notes(),
        null);
  }

  private Draft story(Draft draft, Verdict verdict, @Nullable OpenCondition known) {
    Verdict.Story story = verdict.story();
    if (story.lastEnded() != null) {
      draft.say("It is back: it last ended at " + draft.when(story.lastEnded()) + ".");
    }
    if (known != null
        && known.heard()
        && verdict.state() == Alert.State.FIRING
        && verdict.handling().incident() != null
        && known.basis().progress() == null) {
      draft.say(
          "This has been open since "
              + draft.when(known.since())
              + ", and has now happened again or changed.");
    }
    if (story.heldFor() != null && known != null) {
      draft.say(
          "This alert is "
              + Words.span(Duration.between(known.since(), now))
              + " old, and was held back until now ("
              + story.heldFor().words()
              + ").");
    }
    story.alsoOpen().stream()
        .limit(3)
        .forEach(
            other ->
                draft.say(
                    "Still open since "
                        + draft.when(other.since())
                        + ": "
                        + other.headline()
                        + "."));
    return story.alsoOpen().size() > 3
        ? draft.say("And " + (story.alsoOpen().size() - 3) + " more: see hpmon status.")
        : draft;
  }

  /** Where there is no stack, there is nothing to acknowledge it in. */
  private static void offerAcknowledgement(Draft draft, Matter matter, Installation installation) {
    if (!installation.stackOptions().isEmpty()) {
      var command =
          new ArrayList<>(
              List.of(
                  "hpmon",
                  "ack",
                  matter.name(),
                  "--type",
                  matter.type().label(),
                  "--scope",
                  draft.scope().id()));
      command.addAll(installation.stackOptions());
      command.addAll(List.of("--reason", "On it"));
      draft.command(
          "To say that it is in hand, and hear no more unless it gets worse or ends:", command);
    }
  }

  private Draft draft(Review review, Matter matter, Verdict verdict) {
    return new Draft(matter, head.scope(), now, zone)
        .toldAs(verdict.story().firstOf())
        .asking(review.view().lookups())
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

package io.hpmon.triage;

import io.hpmon.Internal;
import io.hpmon.model.Handling;
import io.hpmon.model.Incident;
import io.hpmon.model.Matter;
import io.hpmon.model.Note;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Silence;
import io.hpmon.model.Telling;
import io.hpmon.model.Watch;
import io.hpmon.rules.engine.Audiences;
import io.hpmon.rules.engine.News;
import io.hpmon.rules.engine.Review;
import io.hpmon.rules.engine.ScopeView;
import io.hpmon.rules.engine.Settlement;
import io.hpmon.rules.engine.Verdict;
import java.time.Instant;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * From all of a poll's news, and what people were told before, to a verdict on each. docs/triage.md
 * has the rules by number.
 */
@Internal
public final class Triage {
  /** With triage off, whatever is not silenced is told at once. */
  public record Policy(List<Silence> silences, boolean on) {}

  /** How far another account's alert about a shared plan has reached. */
  public enum Elsewhere {
    NOT_TOLD,
    /** But not to every cluster and team that this account knows of. */
    TOLD_TO_SOME,
    TOLD
  }

  private Triage() {}

  public static Map<News, Verdict> of(
      ScopeState state,
      ScopeView view,
      List<Settlement> settlements,
      Policy policy,
      Function<News, Elsewhere> elsewhere) {
    var incidents = new Incidents(state, view, settlements);
    var notices = new NoticeRules(view.inbox().noted());
    var verdicts = new IdentityHashMap<News, Verdict>();
    for (Settlement settlement : settlements) {
      Review review = settlement.review();
      for (News news : settlement.news()) {
        Instant at =
            news instanceof News.Notice notice && notice.event() != null
                ? notice.event().at()
                : view.now();
        Silence.Target target = target(review, news);
        boolean silenced =
            policy.silences().stream().anyMatch(silence -> silence.covers(target, at));
        Incidents.Subject subject = incidents.subject(review.resource(), news);
        var circumstances =
            new Circumstances(
                policy.on(), silenced, incidents.clusterFailed(subject), elsewhere.apply(news), at);
        Decision decision =
            news instanceof News.Notice notice
                ? notices.decide(notice, circumstances)
                : new ConditionRules(circumstances).decide(news, review.ended(news.matter().key()));
        verdicts.put(news, verdict(news, decision, subject, incidents, circumstances));
      }
    }
    return verdicts;
  }

  private static Verdict verdict(
      News news,
      Decision decision,
      Incidents.Subject subject,
      Incidents incidents,
      Circumstances circumstances) {
    if (decision.state() == null) {
      return new Verdict(
          null,
          new Handling(decision.attention(), decision.reason(), null, false),
          decision.telling(),
          Verdict.Story.NONE,
          List.of());
    }
    Incident incident = incidents.join(subject, circumstances.at());
    var notes =
        new ArrayList<>(
            List.of(
                new Note(Note.Kind.INCIDENT, subject.arn(), incident.id(), circumstances.at())));
    decision
        .occasions()
        .forEach(
            occasion ->
                notes.add(new Note(Note.Kind.TOLD, subject.arn(), occasion, circumstances.at())));
    boolean narrated = circumstances.on() && decision.attention().told();
    return new Verdict(
        decision.state(),
        new Handling(
            decision.attention(),
            decision.reason(),
            circumstances.on() ? incident : null,
            narrated && NoticeRules.comesInBursts(news.matter().type()),
            pagerGroup(news, decision)),
        decision.telling() == null ? null : decision.telling().in(incident),
        narrated
            ? new Verdict.Story(
                decision.heldFor(),
                decision.lastEnded(),
                incidents.alsoOpen(subject, news.matter().key()),
                decision.occasions())
            : Verdict.Story.NONE,
        notes);
  }

  private static @Nullable String pagerGroup(News news, Decision decision) {
    Telling telling = news instanceof News.Ends ends ? ends.known().telling() : decision.telling();
    return telling == null ? null : telling.pagerGroup();
  }

  private static Silence.Target target(Review review, News news) {
    Matter matter = news.matter();
    var names = new ArrayList<>(List.of(matter.name(), matter.subject()));
    // An event is about its cluster, though it is stored with the scope.
    if (!(review.resource() instanceof Watch)) {
      names.add(review.resource().arn());
    }
    if (news.fact() != null && news.fact().instanceId() != null) {
      names.add(news.fact().instanceId());
    }
    return new Silence.Target(
        review.view().scope(), matter.type(), names, () -> Audiences.here(review, matter));
  }
}

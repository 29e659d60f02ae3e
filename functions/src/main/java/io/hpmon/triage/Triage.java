package io.hpmon.triage;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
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
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * From all of a poll's news, and what people were told before, to a decision on each.
 * docs/triage.md has the rules by number.
 */
@Internal
public final class Triage {
  /** With triage off, whatever is not silenced is told at once. */
  public record Policy(List<Silence> silences, boolean on) {}

  private final ScopeView view;
  private final Policy policy;
  private final Incidents incidents;
  private final NoticeRules notices;

  public Triage(ScopeState state, ScopeView view, List<Settlement> settlements, Policy policy) {
    this.view = view;
    this.policy = policy;
    this.incidents = new Incidents(state, view, settlements);
    this.notices = new NoticeRules(view.inbox().noted());
  }

  /**
   * Call it once for each piece of news, in order, since a decision depends on the earlier ones.
   */
  public Decision decide(Review review, News news) {
    Instant at =
        news instanceof News.Notice notice && notice.event() != null
            ? notice.event().at()
            : view.now();
    Silence.Target target = target(review, news);
    Incidents.Subject subject = incidents.subject(review.resource(), news);
    var circumstances =
        new Circumstances(
            policy.on(),
            policy.silences().stream().anyMatch(silence -> silence.covers(target, at)),
            incidents.clusterFailed(subject),
            new OtherAccounts(review, news),
            at);
    Decision decision =
        news instanceof News.Notice notice
            ? notices.decide(notice, circumstances)
            : new ConditionRules(circumstances).decide(news, review.ended(news.matter().key()));
    return decision.state() == null ? decision : inItsIncident(decision, subject, circumstances);
  }

  private Decision inItsIncident(
      Decision decision, Incidents.Subject subject, Circumstances circumstances) {
    News news = decision.news();
    Instant at = circumstances.at();
    Incident incident = incidents.join(subject, at);
    var notes =
        new ArrayList<>(List.of(new Note(Note.Kind.INCIDENT, subject.arn(), incident.id(), at)));
    decision
        .firstOf()
        .forEach(occasion -> notes.add(new Note(Note.Kind.TOLD, subject.arn(), occasion, at)));
    Telling telling = news instanceof News.Ends ends ? ends.known().telling() : decision.telling();
    // With triage off, a message says nothing of the incident or of earlier alerts.
    boolean explained = policy.on() && decision.told();
    return new Decision(
        news,
        decision.state(),
        new Handling(
            decision.handling().attention(),
            decision.handling().reason(),
            policy.on() ? incident : null,
            explained && news.matter().type().treatment() == AlertType.Treatment.BURST,
            telling == null ? null : telling.pagerGroup()),
        decision.telling() == null ? null : decision.telling().in(incident),
        explained ? decision.heldFor() : null,
        explained ? decision.lastEnded() : null,
        decision.firstOf(),
        explained ? incidents.alsoOpen(subject, news.matter().key()) : List.of(),
        notes,
        circumstances.otherAccounts().ownClaim());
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

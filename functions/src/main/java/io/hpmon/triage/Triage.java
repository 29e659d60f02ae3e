package io.hpmon.triage;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Silence;
import io.hpmon.model.Watch;
import io.hpmon.model.alert.AlertIdentity;
import io.hpmon.model.triage.Handling;
import io.hpmon.model.triage.Incident;
import io.hpmon.model.triage.Note;
import io.hpmon.model.triage.NotificationState;
import io.hpmon.review.Audiences;
import io.hpmon.review.News;
import io.hpmon.review.Review;
import io.hpmon.review.ScopeView;
import io.hpmon.review.Settlement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Decides who hears of each piece of a poll's news. docs/triage.md has the rules by number. */
@Internal
public final class Triage {
  /** With triage off, whatever is not silenced is told at once. */
  public record Policy(List<Silence> silences, boolean enabled) {}

  private final ScopeView view;
  private final Policy policy;
  private final Incidents incidents;
  private final NoticeRules notices;

  public Triage(ScopeState state, ScopeView view, List<Settlement> settlements, Policy policy) {
    this.view = view;
    this.policy = policy;
    this.incidents = new Incidents(state, view, settlements);
    this.notices = new NoticeRules(view.events().notes());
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
    var context =
        new TriageContext(
            policy.enabled(),
            policy.silences().stream().anyMatch(silence -> silence.covers(target, at)),
            incidents.clusterFailed(subject),
            new SharedAlert(review, news),
            at);
    Decision decision =
        news instanceof News.Notice notice
            ? notices.decide(notice, context)
            : new ConditionRules(context, review.ended(news.identity().key())).decide(news);
    return decision.state() == null ? decision : inItsIncident(decision, subject, context);
  }

  private Decision inItsIncident(
      Decision decision, Incidents.Subject subject, TriageContext context) {
    News news = decision.news();
    Instant at = context.at();
    Incident incident = incidents.join(subject, at);
    var notes =
        new ArrayList<>(List.of(new Note(Note.Type.INCIDENT, subject.arn(), incident.id(), at)));
    decision
        .firstOf()
        .forEach(occasion -> notes.add(new Note(Note.Type.TOLD, subject.arn(), occasion, at)));
    NotificationState notification =
        news instanceof News.Ends ends ? ends.stored().telling() : decision.notification();
    // With triage off, a message says nothing of the incident or of earlier alerts.
    boolean explained = policy.enabled() && decision.told();
    return new Decision(
        news,
        decision.state(),
        new Handling(
            decision.handling().attention(),
            decision.handling().reason(),
            policy.enabled() ? incident : null,
            explained && news.identity().type().treatment() == AlertType.Treatment.BURST,
            notification == null ? null : notification.pagerGroup()),
        decision.notification() == null ? null : decision.notification().inIncident(incident),
        explained ? decision.heldFor() : null,
        explained ? decision.lastEnded() : null,
        decision.firstOf(),
        explained ? incidents.alsoOpen(subject, news.identity().key()) : List.of(),
        notes,
        decision.told() ? context.shared().ownClaim() : null);
  }

  private static Silence.Target target(Review review, News news) {
    AlertIdentity identity = news.identity();
    var names = new ArrayList<>(List.of(identity.name(), identity.subject()));
    // Alerts made of events are stored with the scope, but a silence names their cluster.
    if (!(review.resource() instanceof Watch)) {
      names.add(review.resource().arn());
    }
    if (news.fact() != null && news.fact().instanceId() != null) {
      names.add(news.fact().instanceId());
    }
    return new Silence.Target(
        review.view().scope(), identity.type(), names, () -> Audiences.here(review, identity));
  }
}

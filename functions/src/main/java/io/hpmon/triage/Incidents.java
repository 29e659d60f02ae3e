package io.hpmon.triage;

import io.hpmon.model.Cluster;
import io.hpmon.model.Governed;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Reading;
import io.hpmon.model.Resource;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Text;
import io.hpmon.model.Tracked;
import io.hpmon.model.Watch;
import io.hpmon.model.triage.Incident;
import io.hpmon.model.triage.Note;
import io.hpmon.review.News;
import io.hpmon.review.ScopeView;
import io.hpmon.review.Settlement;
import io.hpmon.review.TriageHint;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/**
 * Finds the incident that each alert belongs to. An incident has no item of its own: its open
 * conditions store its id, and each of its alerts leaves a {@link Note}.
 */
final class Incidents {
  /** The cluster, plan or scope that an incident is about. */
  record Subject(String arn, String name) {}

  private final ScopeState state;
  private final ScopeView view;
  private final List<Settlement> settlements;

  /**
   * These three are by the subject's ARN. They are filled on first use, so an idle poll skips the
   * work.
   */
  private final Map<String, OpenCondition> oldestOpen = new HashMap<>();

  private final Map<String, Note> latest = new HashMap<>();
  private final Map<String, List<OpenCondition>> stillOpen = new HashMap<>();
  private boolean filled;

  Incidents(ScopeState state, ScopeView view, List<Settlement> settlements) {
    this.state = state;
    this.view = view;
    this.settlements = settlements;
  }

  Subject subject(Resource resource, News news) {
    return news instanceof News.Notice notice && notice.event() != null
        ? new Subject(news.identity().subject(), news.identity().name())
        : subject(resource);
  }

  boolean clusterFailed(Subject subject) {
    Reading reading = view.reading(subject.arn());
    return reading != null
        && !(reading instanceof Reading.Gone)
        && reading.resource() instanceof Cluster cluster
        && cluster.has("Failed");
  }

  /** The incident that is going on at {@code time}, or else a new one. */
  Incident join(Subject subject, Instant time) {
    fill();
    OpenCondition open = oldestOpen.get(subject.arn());
    Note last = latest.get(subject.arn());
    String id =
        open != null
            ? open.telling().incident()
            : last != null && last.within(Incident.QUIET, time)
                ? last.part()
                : Text.hash(view.scope().id() + " " + subject.arn() + " " + time);
    note(new Note(Note.Type.INCIDENT, subject.arn(), id, time));
    return new Incident(id, subject.name());
  }

  /**
   * The incident's other conditions that were open before this poll and still are, oldest first.
   */
  List<OpenCondition> alsoOpen(Subject subject, String key) {
    fill();
    return stillOpen.getOrDefault(subject.arn(), List.of()).stream()
        .filter(open -> !open.finding().key().equals(key) && !open.silenced())
        .sorted(Comparator.comparing(OpenCondition::since))
        .toList();
  }

  private Subject subject(Resource resource) {
    if (resource instanceof Governed governed && governed.clusterArn() != null) {
      Reading cluster = view.reading(governed.clusterArn());
      return new Subject(
          governed.clusterArn(),
          cluster == null ? Text.endOfArn(governed.clusterArn()) : cluster.resource().name());
    }
    return new Subject(
        resource.arn(), resource instanceof Watch ? Incident.MONITOR : resource.name());
  }

  private void fill() {
    if (filled) {
      return;
    }
    filled = true;
    for (Tracked tracked : state.resources().values()) {
      String arn = subject(tracked.resource()).arn();
      for (OpenCondition open : tracked.memory().open().values()) {
        oldestOpen.merge(
            arn, open, BinaryOperator.minBy(Comparator.comparing(OpenCondition::since)));
      }
      tracked.memory().notesOrEmpty().stream()
          .filter(note -> note.kind() == Note.Type.INCIDENT)
          .forEach(this::note);
    }
    for (Settlement settlement : settlements) {
      String arn = subject(settlement.review().resource()).arn();
      for (News news : settlement.news()) {
        // A group's shortage is not listed beside its outage, which already says the same.
        if (news instanceof News.Continues continuing
            && (continuing.fact() == null
                || !continuing.fact().hints().contains(TriageHint.OUTAGE))) {
          stillOpen.computeIfAbsent(arn, unused -> new ArrayList<>()).add(continuing.stored());
        }
      }
    }
  }

  private void note(Note note) {
    latest.merge(note.about(), note, (one, other) -> one.at().isAfter(other.at()) ? one : other);
  }
}

package io.hpmon.poll.commit;

import io.hpmon.Internal;
import io.hpmon.delivery.Routing;
import io.hpmon.model.Alert;
import io.hpmon.model.Fields;
import io.hpmon.model.Finding;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Text;
import io.hpmon.model.Tracked;
import io.hpmon.model.Watch;
import io.hpmon.model.triage.Acknowledgement;
import io.hpmon.model.triage.Attention;
import io.hpmon.model.triage.Handling;
import io.hpmon.model.triage.HoldReason;
import io.hpmon.model.triage.Incident;
import io.hpmon.poll.Store;
import io.hpmon.review.ResourceUpdate;
import io.hpmon.support.Deadline;
import io.hpmon.support.Time;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Acknowledges open conditions. It commits like a poll, so that pagers get alerts in order. */
@Internal
public record Acknowledger(Store store, Routing routing, Time time) {
  private static final int ATTEMPTS = 5;
  private static final Duration LIMIT = Duration.ofMinutes(1);

  /** Returns the conditions that were still open. A null {@code until} means no time limit. */
  public List<OpenCondition> acknowledge(
      Scope scope, Set<String> keys, String by, String reason, @Nullable Instant until) {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      ScopeState state = store.load(scope);
      var updates = new ArrayList<ResourceUpdate>();
      var acknowledged = new ArrayList<OpenCondition>();
      for (Tracked tracked : state.resources().values()) {
        var entries = new ArrayList<ResourceUpdate.Entry>();
        for (OpenCondition open : tracked.memory().open().values()) {
          if (keys.contains(open.finding().key())) {
            var ack = new Acknowledgement(by, reason, time.now(), open.finding().severity(), until);
            entries.add(entry(state, tracked, open, ack));
            acknowledged.add(open.acknowledged(ack));
          }
        }
        if (!entries.isEmpty()) {
          updates.add(
              new ResourceUpdate(tracked.resource(), tracked, tracked, null, null, entries));
        }
      }
      var committer = new Committer(store, routing, state, Deadline.in(time, LIMIT));
      if (updates.isEmpty()
          || committer.commit(updates, head -> head, head -> head, true)
              == Committer.Result.STORED) {
        committer.requireAllStored();
        return acknowledged;
      }
    }
    throw new IllegalStateException(
        "polls of " + scope.id() + " kept changing the stored alert: try again");
  }

  private static ResourceUpdate.Entry entry(
      ScopeState state, Tracked tracked, OpenCondition open, Acknowledgement ack) {
    Finding before = open.finding();
    var details =
        new Fields()
            .putAll(before.details())
            .put("acknowledgedBy", ack.by())
            .put("acknowledgedReason", ack.reason())
            .put("acknowledgedUntil", ack.until());
    String summary = Text.line("It was " + ack.inWords());
    String name = tracked.resource() instanceof Watch ? Incident.MONITOR : before.name();
    var incident = new Incident(open.telling().incident(), name);
    var alert =
        new Alert(
            Text.hash(before.key() + " acknowledged " + state.head().revision()),
            state.scope(),
            ack.at(),
            Alert.State.REMINDER,
            false,
            before.reworded(open.headline(), summary, List.of(), details.toMap()),
            null,
            new Handling(
                Attention.DIGEST,
                HoldReason.ACKNOWLEDGED,
                incident,
                false,
                open.telling().pagerGroup()),
            state.head().accountName());
    return new ResourceUpdate.Entry(
        alert, Map.of(), open.acknowledged(ack), null, List.of(), null, null);
  }
}

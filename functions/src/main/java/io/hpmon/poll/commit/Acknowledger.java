package io.hpmon.poll.commit;

import static java.util.Objects.requireNonNull;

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

/** Acknowledges open conditions, in a commit like a poll's, so that pagers hear of it in order. */
@Internal
public record Acknowledger(Store store, Routing routing, Time time) {
  private static final int ATTEMPTS = 5;
  private static final Duration LIMIT = Duration.ofMinutes(1);

  /**
   * Returns those of the keys' conditions that were still open. {@code until} is null for no time
   * limit.
   */
  public List<OpenCondition> acknowledge(
      Scope scope, Set<String> keys, String by, String reason, @Nullable Instant until) {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      ScopeState state = store.load(scope);
      var updates = new ArrayList<ResourceUpdate>();
      for (Tracked tracked : state.resources().values()) {
        List<ResourceUpdate.Entry> entries =
            tracked.memory().open().values().stream()
                .filter(open -> keys.contains(open.finding().key()))
                .map(
                    open ->
                        entry(
                            state,
                            tracked,
                            open,
                            new Acknowledgement(
                                by, reason, time.now(), open.finding().severity(), until)))
                .toList();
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
        return updates.stream()
            .flatMap(update -> update.entries().stream())
            .map(entry -> requireNonNull(entry.open()))
            .toList();
      }
    }
    throw new IllegalStateException("polls of " + scope.id() + " kept changing it: try again");
  }

  private static ResourceUpdate.Entry entry(
      ScopeState state, Tracked tracked, OpenCondition open, Acknowledgement acknowledgement) {
    Finding was = open.finding();
    Finding finding =
        was.reworded(
            open.headline(),
            Text.line("It was " + acknowledgement.inWords()),
            List.of(),
            new Fields()
                .putAll(was.details())
                .put("acknowledgedBy", acknowledgement.by())
                .put("acknowledgedReason", acknowledgement.reason())
                .put("acknowledgedUntil", acknowledgement.until())
                .toMap());
    var incident =
        new Incident(
            open.telling().incident(),
            tracked.resource() instanceof Watch ? Incident.MONITOR : was.name());
    var alert =
        new Alert(
            Text.hash(was.key() + " acknowledged " + state.head().revision()),
            state.scope(),
            acknowledgement.at(),
            Alert.State.REMINDER,
            false,
            finding,
            null,
            new Handling(
                Attention.DIGEST,
                HoldReason.ACKNOWLEDGED,
                incident,
                false,
                open.telling().pagerGroup()),
            state.head().accountName());
    return new ResourceUpdate.Entry(
        alert, Map.of(), open.acknowledged(acknowledgement), null, List.of(), null, null);
  }
}

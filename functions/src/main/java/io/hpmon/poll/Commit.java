package io.hpmon.poll;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Topic;
import io.hpmon.delivery.destination.Destinations;
import io.hpmon.model.Alert;
import io.hpmon.model.Change;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/**
 * One transaction. Without changes it only records that the scope was polled.
 *
 * @param basis the revision that the scope must still be at
 * @param head the scope's head afterwards
 */
public record Commit(long basis, ScopeHead head, List<Change> changes, Destinations destinations) {
  /** An alert and its place among its scope's. */
  public record Numbered(Alert alert, String sequence) {}

  public Commit(long basis, ScopeHead head, List<Change> changes, boolean chat) {
    this(basis, head, changes, Destinations.forRouting(chat));
  }

  /** Whether its alerts go to a chat topic. */
  public boolean chat() {
    return destinations.has(Topic.CHAT.name());
  }

  /** Sorts as the commits of a scope were made, whatever the clocks said. */
  public String sequence(int index) {
    return head.scope().id() + "#" + padded(head.revision(), 12) + "#" + padded(index, 3);
  }

  public List<Numbered> alerts() {
    var alerts = new ArrayList<Numbered>();
    for (Change change : changes) {
      for (Alert alert : change.alerts()) {
        alerts.add(new Numbered(alert, sequence(alerts.size())));
      }
    }
    return alerts;
  }

  public List<Envelope> envelopes() {
    return alerts().stream()
        .flatMap(numbered -> destinations.envelopes(numbered.alert(), numbered.sequence()).stream())
        .toList();
  }

  /** The state once this is stored. */
  ScopeState applyTo(ScopeState state) {
    if (changes.isEmpty()) {
      return new ScopeState(head, state.resources());
    }
    var resources = new LinkedHashMap<>(state.resources());
    changes.forEach(change -> resources.compute(change.arn(), (arn, before) -> change.after()));
    return new ScopeState(head, resources);
  }

  private static String padded(long number, int digits) {
    String text = Long.toString(number);
    return "0".repeat(Math.max(0, digits - text.length())) + text;
  }
}

package io.hpmon.poll;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Routing;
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
public record Commit(long basis, ScopeHead head, List<Change> changes, Routing destinations) {
  /** An alert and its place among its scope's. */
  public record Numbered(Alert alert, String sequence) {}

  /**
   * @deprecated It leaves out the routes.
   */
  @Deprecated
  public Commit(long basis, ScopeHead head, List<Change> changes, boolean chat) {
    this(basis, head, changes, new Routing(chat, false));
  }

  /** Whether its alerts go to a chat topic. */
  public boolean chat() {
    return destinations.chat();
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
        .flatMap(
            numbered -> Envelope.all(numbered.alert(), numbered.sequence(), destinations).stream())
        .toList();
  }

  /** The state once this is stored. */
  @Internal
  public ScopeState applyTo(ScopeState state) {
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

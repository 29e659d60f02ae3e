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
import java.util.Locale;

/**
 * One transaction. Without changes it only records that the scope was polled.
 *
 * @param basis the revision that the scope must still be at
 * @param head the scope's head afterwards
 * @param destinations decides in which lanes each alert waits
 */
public record Commit(long basis, ScopeHead head, List<Change> changes, Routing destinations) {
  /** An alert and its position in the order of the scope's alerts. */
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

  /** A key that sorts in the order of the scope's commits, even if the clocks disagree. */
  public String sequence(int index) {
    return Envelope.sequenceOf(head) + String.format(Locale.ROOT, "%03d", index);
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
        .flatMap(each -> Envelope.all(each.alert(), each.sequence(), destinations).stream())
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
}

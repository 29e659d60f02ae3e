package io.hpmon.poll;

import io.hpmon.delivery.Bounds;
import io.hpmon.delivery.Envelope;
import io.hpmon.model.Alert;
import io.hpmon.model.Change;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Severity;
import io.hpmon.model.Text;
import io.hpmon.support.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One transaction. Without changes it only records that the scope was polled.
 *
 * @param basis the revision that the scope must still be at
 * @param head the scope's head afterwards
 */
public record Commit(long basis, ScopeHead head, List<Change> changes, boolean chat) {
  /** DynamoDB's 100 items, less the head. */
  private static final int MAX_ITEMS = 99;

  /** DynamoDB's 4 MB, less room for keys and attribute names. */
  private static final int MAX_BYTES = 3_800_000;

  /** No stored item is larger: a state that would be is compressed. */
  private static final int MAX_ITEM_BYTES = 400 * 1024;

  /** An alert and its place among its scope's. */
  public record Numbered(Alert alert, String sequence) {}

  /** Packs whole changes into as few transactions as hold them, the most severe resources first. */
  static List<List<Change>> pack(List<List<Change>> resources, boolean chat) {
    var packs = new ArrayList<List<Change>>();
    int items = 0;
    int bytes = 0;
    for (List<Change> ofResource :
        resources.stream().sorted(Comparator.comparing(Commit::urgency).reversed()).toList()) {
      for (int index = 0; index < ofResource.size(); index++) {
        Change change = Bounds.fit(ofResource.get(index));
        int copies = chat ? 4 : 3;
        int itsItems = (change.transition() == null ? 1 : 2) + change.alerts().size() * copies;
        int itsBytes =
            Math.min(bytes(change.after()), MAX_ITEM_BYTES)
                + bytes(change.transition())
                + bytes(change.alerts()) * copies;
        // A transaction may touch an item only once.
        if (packs.isEmpty()
            || index > 0
            || items + itsItems > MAX_ITEMS
            || bytes + itsBytes > MAX_BYTES) {
          packs.add(new ArrayList<>());
          items = 0;
          bytes = 0;
        }
        packs.get(packs.size() - 1).add(change);
        items += itsItems;
        bytes += itsBytes;
      }
    }
    return packs;
  }

  /** Sorts as the commits of a scope were made, whatever the clocks said. */
  public String sequence(int index) {
    return head.scope().id() + "#" + padded(head.revision(), 12) + "#" + padded(index, 3);
  }

  public List<Numbered> alerts() {
    var alerts = new ArrayList<Numbered>();
    changes.forEach(
        change ->
            change
                .alerts()
                .forEach(alert -> alerts.add(new Numbered(alert, sequence(alerts.size())))));
    return alerts;
  }

  public List<Envelope> envelopes() {
    return alerts().stream()
        .flatMap(numbered -> Envelope.all(numbered.alert(), numbered.sequence(), chat).stream())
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

  private static Severity urgency(List<Change> changes) {
    return Severity.highest(
        changes.stream().flatMap(change -> change.alerts().stream()).map(Alert::severity));
  }

  private static int bytes(@Nullable Object value) {
    return value == null ? 0 : Text.bytes(Json.write(value));
  }

  private static String padded(long number, int digits) {
    String text = Long.toString(number);
    return "0".repeat(digits - text.length()) + text;
  }
}

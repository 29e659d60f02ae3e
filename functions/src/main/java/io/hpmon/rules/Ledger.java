package io.hpmon.rules;

import static java.util.Objects.requireNonNull;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Change;
import io.hpmon.model.Finding;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Resource;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.Severity;
import io.hpmon.model.Silence;
import io.hpmon.model.Text;
import io.hpmon.model.Tracked;
import io.hpmon.model.Transition;
import io.hpmon.model.Watch;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Compares what holds with what is open. All firing, resolving and reminding is decided here. */
final class Ledger {
  /** Keeps a change, with every copy of its alerts, within one DynamoDB transaction. */
  static final int ALERTS_PER_CHANGE = 8;

  /** One alert, and what the memory says once it is stored. */
  private record Entry(Alert alert, Runnable remember) {}

  private final ScopeHead head;
  private final List<Silence> silences;
  private final Duration remindEvery;
  private final Instant now;

  Ledger(ScopeHead head, List<Silence> silences, Duration remindEvery, Instant now) {
    this.head = head;
    this.silences = silences;
    this.remindEvery = remindEvery;
    this.now = now;
  }

  /**
   * Usually one change, or none. Each remembers only the alerts stored so far, so that after a
   * crash between two the next poll raises just the rest.
   */
  List<Change> settle(Review review, @Nullable Transition transition) {
    var open = new TreeMap<>(review.memory.open());
    var marks = new TreeMap<>(review.marks);
    var entries = new ArrayList<Entry>();
    notices(review, marks, entries);
    conditions(review, open, entries);

    Resource resource = review.reading.resource();
    long version = review.before == null ? 0 : review.before.version();
    var changes = new ArrayList<Change>();
    for (int from = 0; from == 0 || from < entries.size(); from += ALERTS_PER_CHANGE) {
      List<Entry> part = entries.subList(from, Math.min(from + ALERTS_PER_CHANGE, entries.size()));
      part.forEach(entry -> entry.remember().run());
      var memory =
          new Memory(new TreeMap<>(open), new TreeMap<>(marks), review.timers, review.settled);
      if (part.isEmpty() && unchanged(review, memory)) {
        break;
      }
      var after = new Tracked(resource, review.goneAt, memory, version + 1);
      changes.add(
          new Change(
              resource.arn(),
              version++,
              after,
              from == 0 ? transition : null,
              part.stream().map(Entry::alert).toList()));
    }
    return changes;
  }

  private static boolean unchanged(Review review, Memory memory) {
    Resource resource = review.reading.resource();
    Tracked before = review.before;
    if (before == null) {
      return resource instanceof Watch && memory.equals(Memory.EMPTY);
    }
    return before.equals(new Tracked(resource, review.goneAt, memory, before.version()));
  }

  private void notices(Review review, Map<String, String> marks, List<Entry> entries) {
    for (Review.Notice notice : review.notices) {
      Alert alert = alert(Alert.State.NOTICE, notice.finding(), silenced(notice.finding()));
      String mark = notice.mark();
      if (mark == null) {
        // No later poll could raise it again, so it goes in the first change.
        entries.add(0, new Entry(alert, () -> {}));
      } else {
        String value = requireNonNull(marks.get(mark));
        marks.compute(mark, (name, unsent) -> review.recall(name));
        entries.add(new Entry(alert, () -> marks.put(mark, value)));
      }
    }
  }

  private void conditions(Review review, Map<String, OpenCondition> open, List<Entry> entries) {
    var standing = new TreeMap<String, OpenCondition>();
    review
        .memory
        .open()
        .forEach(
            (key, condition) -> {
              if (review.restarted.contains(key)
                  || !(review.held.containsKey(key) || review.kept.containsKey(key))) {
                Finding ending = Endings.of(review, condition);
                boolean silenced = silenced(ending) || !condition.heard();
                entries.add(
                    new Entry(
                        alert(Alert.State.RESOLVED, ending, silenced), () -> open.remove(key)));
              } else {
                standing.put(key, review.kept.getOrDefault(key, condition));
              }
            });
    review.held.forEach(
        (key, held) -> {
          OpenCondition known = standing.get(key);
          if (known == null || !known.fingerprint().equals(held.fingerprint())) {
            standing.remove(key);
            entries.add(send(Alert.State.FIRING, held.finding(), held.fingerprint(), known, open));
          }
        });
    standing.forEach(
        (key, known) -> {
          boolean silenced = silenced(known.finding());
          if ((known.silenced() && !silenced) || (review.reminds && reminderDue(known))) {
            Review.Held held = review.held.get(key);
            Finding latest =
                held == null ? known.finding() : held.finding().at(known.finding().severity());
            entries.add(send(Alert.State.REMINDER, latest, known.fingerprint(), known, open));
          } else {
            open.put(
                key,
                new OpenCondition(
                    known.finding(),
                    known.fingerprint(),
                    known.since(),
                    known.sentAt(),
                    silenced,
                    known.heard()));
          }
        });
  }

  private Entry send(
      Alert.State state,
      Finding finding,
      String fingerprint,
      @Nullable OpenCondition known,
      Map<String, OpenCondition> open) {
    boolean silenced = silenced(finding);
    boolean heard = !silenced || (known != null && known.heard());
    var condition =
        new OpenCondition(
            finding, fingerprint, known == null ? now : known.since(), now, silenced, heard);
    return new Entry(alert(state, finding, silenced), () -> open.put(finding.key(), condition));
  }

  private boolean reminderDue(OpenCondition open) {
    return open.finding().severity() == Severity.CRITICAL
        && open.finding().type() != AlertType.RESERVATION_EXPIRING
        && !now.isBefore(open.sentAt().plus(remindEvery));
  }

  private boolean silenced(Finding finding) {
    return Silence.anyCovers(silences, head.scope(), finding, now);
  }

  // Only one evaluation of a revision is ever stored, and it says each thing once.
  private Alert alert(Alert.State state, Finding finding, boolean silenced) {
    String id = Text.hash(finding.key() + " " + state + " " + head.revision() + " " + now);
    return new Alert(id, head.scope(), now, state, silenced, finding);
  }
}

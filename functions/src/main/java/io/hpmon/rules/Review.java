package io.hpmon.rules;

import io.hpmon.model.AlertType;
import io.hpmon.model.Finding;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Reading;
import io.hpmon.model.Thresholds;
import io.hpmon.model.Tracked;
import io.hpmon.model.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Collects what the rules say about one resource in one poll. A condition, mark or timer that no
 * rule restates or keeps is over.
 */
final class Review {
  /** A condition that holds; it fires again when the fingerprint changes. */
  record Held(Finding finding, String fingerprint) {}

  /** A notice to send; with a mark, only once for as long as the mark's value stays. */
  record Notice(Finding finding, @Nullable String mark) {}

  final Estate estate;
  final Reading reading;
  final @Nullable Tracked before;
  final @Nullable Instant goneAt;
  final Memory memory;

  /** It is new, and so is its whole kind: what it shows may be long past. */
  final boolean firstSight;

  final Map<String, Held> held = new LinkedHashMap<>();
  final Map<String, OpenCondition> kept = new HashMap<>();
  final Set<String> restarted = new HashSet<>();
  final List<Notice> notices = new ArrayList<>();
  final Map<String, String> marks = new TreeMap<>();
  final Map<String, Memory.Timer> timers = new TreeMap<>();
  @Nullable Map<String, Object> settled;
  boolean reminds = true;

  Review(
      Estate estate,
      Reading reading,
      @Nullable Tracked before,
      boolean firstSight,
      @Nullable Instant goneAt) {
    this.estate = estate;
    this.reading = reading;
    this.before = before;
    this.firstSight = firstSight;
    this.goneAt = goneAt;
    this.memory = before == null ? Memory.EMPTY : before.memory();
    this.settled = memory.settled();
  }

  Instant now() {
    return estate.now();
  }

  Thresholds thresholds() {
    return estate.thresholds();
  }

  boolean seen() {
    return reading instanceof Reading.Seen;
  }

  boolean described() {
    return reading instanceof Reading.Seen seen && seen.described();
  }

  /** A time as this stack shows it. */
  String when(Instant time) {
    return Words.when(time, thresholds().zone());
  }

  /** An alert about the resource under review. */
  Draft draft(AlertType type) {
    return new Draft(estate.scope(), type, reading.resource().arn(), reading.resource().name());
  }

  String key(AlertType type) {
    return draft(type).key();
  }

  @Nullable OpenCondition open(String key) {
    return memory.open().get(key);
  }

  void holds(Finding finding) {
    holds(finding, "");
  }

  void holds(Finding finding, String fingerprint) {
    held.put(finding.key(), new Held(finding, fingerprint));
  }

  /** Nothing new is known: the condition stays as it is, and so does its timer. */
  void keep(String key) {
    OpenCondition open = open(key);
    if (open != null) {
      kept.putIfAbsent(key, open);
    }
    Memory.Timer timer = memory.timers().get(key);
    if (timer != null) {
      timers.putIfAbsent(key, timer);
    }
  }

  /** Keeps the condition open, and has it fire again the next time that it holds. */
  void rearm(String key) {
    OpenCondition open = open(key);
    if (open != null) {
      kept.put(
          key,
          new OpenCondition(
              open.finding(),
              "rearmed",
              open.since(),
              open.sentAt(),
              open.silenced(),
              open.heard()));
    }
  }

  /** Resolves the condition even if it holds again at once. */
  void restart(String key) {
    restarted.add(key);
  }

  void keepConditions() {
    memory.open().keySet().forEach(this::keep);
    memory.timers().keySet().forEach(this::keep);
  }

  void keepMarks() {
    memory.marks().forEach(marks::putIfAbsent);
  }

  /** Starts or continues a timer, which starts again when {@code value} changes. */
  Instant since(String key, String value) {
    Memory.Timer running = memory.timers().get(key);
    Memory.Timer timer =
        running != null && running.value().equals(value) ? running : new Memory.Timer(value, now());
    timers.put(key, timer);
    return timer.since();
  }

  boolean lasted(Instant since, Duration length) {
    return !now().isBefore(since.plus(length));
  }

  /** For what only this poll can see, by comparison with the last. */
  void notice(Finding finding) {
    notices.add(new Notice(finding, null));
  }

  /**
   * Sends the notice unless it was sent for this value, or is {@code past} and needs no telling.
   */
  void once(String mark, String value, boolean past, Supplier<Finding> finding) {
    if (!past && !value.equals(recall(mark))) {
      notices.add(new Notice(finding.get(), mark));
    }
    remember(mark, value);
  }

  void once(String mark, boolean past, Supplier<Finding> finding) {
    once(mark, "", past, finding);
  }

  void remember(String mark, String value) {
    marks.put(mark, value);
  }

  @Nullable String recall(String mark) {
    return memory.marks().get(mark);
  }

  void keepMark(String mark) {
    String value = recall(mark);
    if (value != null) {
      remember(mark, value);
    }
  }
}

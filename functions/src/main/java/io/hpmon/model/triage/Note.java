package io.hpmon.model.triage;

import io.hpmon.Internal;
import java.time.Duration;
import java.time.Instant;

/**
 * Something that happened, kept for a day because later alerts depend on it.
 *
 * @param about the ARN of a cluster or plan, or a scope's id
 * @param part an incident's id, a node's id, or the name of what people were notified of
 * @param warned for a fault: it came as a cluster event, and not as a node health event
 */
@Internal
public record Note(Type kind, String about, String part, Instant at, boolean warned) {
  public static final Duration KEPT_FOR = Duration.ofHours(24);

  public enum Type {
    /** The incident had an alert. */
    INCIDENT,
    /** A node failed, and HyperPod is repairing it. */
    REPAIR,
    /** A node failed, and nothing is repairing it. */
    FAULT,
    FLAPPING,
    TOLD
  }

  public Note(Type kind, String about, String part, Instant at) {
    this(kind, about, part, at, false);
  }

  public boolean fault() {
    return kind == Type.REPAIR || kind == Type.FAULT;
  }

  public boolean within(Duration length, Instant now) {
    return now.isBefore(at.plus(length));
  }

  /** Every fault is kept, to be counted. Of other notes, only the latest on a subject is kept. */
  public boolean replaces(Note earlier) {
    return !fault()
        && kind == earlier.kind
        && about.equals(earlier.about)
        && (kind == Type.INCIDENT || part.equals(earlier.part))
        && !at.isBefore(earlier.at);
  }
}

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

  /** Whether it belongs in a {@link NodeFaults}. */
  public boolean ofNode() {
    return fault() || kind == Type.FLAPPING;
  }

  /** Identifies the node of a note that is {@link #ofNode}. */
  public String node() {
    return about + " " + part;
  }

  /** Of the notes that are not {@link #ofNode}, only the latest on a subject is kept. */
  public boolean replaces(Note earlier) {
    return kind == earlier.kind
        && about.equals(earlier.about)
        && (kind == Type.INCIDENT || part.equals(earlier.part))
        && !at.isBefore(earlier.at);
  }
}

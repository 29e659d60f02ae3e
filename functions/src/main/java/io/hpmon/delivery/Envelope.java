package io.hpmon.delivery;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import java.util.List;

/**
 * One alert waiting for one destination.
 *
 * @param sequence orders the alerts of a scope as they were stored
 * @param position its place in the lane, as it was stored, whatever this version would choose
 */
public record Envelope(Lane lane, String sequence, Alert alert, String position) {
  /**
   * Types that can be critical come first. Going by the type, not this alert's severity, keeps the
   * messages of one key in order.
   */
  public Envelope(Lane lane, String sequence, Alert alert) {
    this(lane, sequence, alert, urgency(alert) + "#" + sequence);
  }

  /**
   * An envelope for each topic that the alert goes to.
   *
   * @deprecated It leaves out the routes.
   */
  @Deprecated
  public static List<Envelope> all(Alert alert, String sequence, boolean chat) {
    return all(alert, sequence, new Routing(chat, false));
  }

  /** An envelope for each lane in which the alert waits. */
  @Internal
  public static List<Envelope> all(Alert alert, String sequence, Routing routing) {
    return routing.lanes(alert).stream().map(lane -> new Envelope(lane, sequence, alert)).toList();
  }

  private static int urgency(Alert alert) {
    return switch (alert.finding().type().highest()) {
      case CRITICAL -> 0;
      case WARNING -> 1;
      case INFO -> 2;
    };
  }

  /**
   * The same for a notice that is stored outside a poll, and so has no revision to be ordered by.
   */
  @Internal
  public static List<Envelope> ofNotice(Alert notice, Routing routing) {
    return all(
        notice,
        notice.scope().id() + "#at-" + notice.time().toEpochMilli() + "#" + notice.id(),
        routing);
  }
}

package io.hpmon.delivery;

import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import java.util.ArrayList;
import java.util.List;

/**
 * One alert waiting for one topic.
 *
 * @param sequence orders the alerts of a scope as they were stored
 */
public record Envelope(Lane lane, String sequence, Alert alert) {
  /** An envelope for each topic that the alert goes to. */
  public static List<Envelope> all(Alert alert, String sequence, boolean chat) {
    boolean digest = alert.finding().type() == AlertType.MONITOR_DIGEST;
    var lanes = new ArrayList<Lane>();
    if (!digest) {
      lanes.add(Lane.events(alert.scope()));
    }
    if (!alert.silenced()) {
      for (Topic topic : chat ? List.of(Topic.MAIL, Topic.CHAT) : List.of(Topic.MAIL)) {
        lanes.add(digest ? Lane.digest(topic) : Lane.alerts(topic));
      }
    }
    return lanes.stream().map(lane -> new Envelope(lane, sequence, alert)).toList();
  }

  /**
   * Its place in the lane. Types that can be critical come first; going by the type, not this
   * alert's severity, keeps the messages of one key in order.
   */
  public String position() {
    return switch (alert.finding().type().highest()) {
      case CRITICAL -> "0#" + sequence;
      case WARNING -> "1#" + sequence;
      case INFO -> "2#" + sequence;
    };
  }
}

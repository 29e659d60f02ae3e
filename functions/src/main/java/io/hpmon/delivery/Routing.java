package io.hpmon.delivery;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.alert.Detail;
import io.hpmon.model.health.MissingSubscription;
import io.hpmon.model.triage.Attention;
import java.util.ArrayList;
import java.util.List;

/**
 * The one place that decides in which lanes of the outbox an alert waits.
 *
 * @param chat the stack has a chat topic
 * @param routes the stack has a routes secret
 */
@Internal
public record Routing(boolean chat, boolean routes) {
  public List<Lane> lanes(Alert alert) {
    boolean digest = alert.finding().type() == AlertType.MONITOR_DIGEST;
    boolean notify = alert.attention().told();
    var lanes = new ArrayList<Lane>();
    if (!digest) {
      lanes.add(Lane.events(alert.scope()));
    }
    if (notify && !reportsMissingMailSubscription(alert)) {
      lanes.add(digest ? Lane.digest(Topic.MAIL) : Lane.alerts(Topic.MAIL));
    }
    if (notify && chat) {
      lanes.add(digest ? Lane.digest(Topic.CHAT) : Lane.alerts(Topic.CHAT));
    }
    // All routes share one copy, so that their number does not limit a commit.
    if (routes) {
      lanes.add(Lane.ROUTES);
    }
    if (alert.attention() == Attention.DIGEST) {
      lanes.add(Lane.HELD);
    }
    return lanes;
  }

  private static boolean reportsMissingMailSubscription(Alert alert) {
    return alert.state() != Alert.State.RESOLVED
        && Detail.UNSUBSCRIBED_TOPICS
            .of(alert.finding())
            .orElse(List.of())
            .contains(MissingSubscription.ALERTS);
  }
}

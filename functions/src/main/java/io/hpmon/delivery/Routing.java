package io.hpmon.delivery;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.alert.Detail;
import io.hpmon.model.health.MissingSubscription;
import io.hpmon.model.triage.Attention;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * The one place that decides in which lanes of the outbox an alert waits.
 *
 * @param chat the stack has a chat topic
 * @param routes the stack has a routes secret
 * @param digest the stack sends a digest
 * @param anyRouteTakes false only for a notice that certainly no route takes
 */
@Internal
public record Routing(
    boolean chat, boolean routes, boolean digest, Predicate<Alert> anyRouteTakes) {
  public Routing(boolean chat, boolean routes, boolean digest) {
    this(chat, routes, digest, notice -> true);
  }

  public Routing(boolean chat, boolean routes) {
    this(chat, routes, true);
  }

  public Routing knowingRoutes(Predicate<Alert> anyTakes) {
    return new Routing(chat, routes, digest, anyTakes);
  }

  public List<Lane> lanes(Alert alert) {
    boolean isDigest = alert.finding().type() == AlertType.MONITOR_DIGEST;
    boolean notify = alert.attention().told();
    boolean held = alert.attention() == Attention.DIGEST;
    var lanes = new ArrayList<Lane>();
    if (!isDigest) {
      lanes.add(Lane.events(alert.scope()));
    }
    if (notify && !reportsMissingMailSubscription(alert)) {
      lanes.add(isDigest ? Lane.digest(Topic.MAIL) : Lane.alerts(Topic.MAIL));
    }
    if (notify && chat) {
      lanes.add(isDigest ? Lane.digest(Topic.CHAT) : Lane.alerts(Topic.CHAT));
    }
    // All routes share one copy, so that their number does not limit a commit. A storm is mostly
    // held notices, which are not copied only to be dropped.
    if (routes && (!held || alert.state() != Alert.State.NOTICE || anyRouteTakes.test(alert))) {
      lanes.add(Lane.ROUTES);
    }
    if (held && digest) {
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

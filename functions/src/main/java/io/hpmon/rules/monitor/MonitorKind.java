package io.hpmon.rules.monitor;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Finding;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Scope;
import io.hpmon.model.Watch;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.alert.ConditionOutcome;
import io.hpmon.model.health.BadRoute;
import io.hpmon.model.health.MissingSubscription;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.model.health.StackStatus;
import io.hpmon.review.Draft;
import io.hpmon.review.Ending;
import io.hpmon.review.KindRules;
import io.hpmon.review.Review;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;

/** A scope as a whole, which nothing lists. */
@Internal
public final class MonitorKind implements KindRules<Watch> {
  @Override
  public Class<Watch> type() {
    return Watch.class;
  }

  @Override
  public String storedAs() {
    return "watch";
  }

  @Override
  public void review(Review review, Watch watch) {
    BlindRule.apply(review);
    StackStatus stack = review.view().stack();
    stack
        .badSettings()
        .forEach(bad -> review.conditionHolds(new Misconfigured(watch.scope(), bad)));
    stack.badRoutes().forEach(bad -> review.conditionHolds(new RouteInvalid(watch.scope(), bad)));
    if (!stack.missingSubscriptions().isEmpty()) {
      review.conditionHolds(new Unsubscribed(watch.scope(), stack.missingSubscriptions()));
    }
    for (RouteStatus route : stack.routes()) {
      if (route.failedFor(RouteFailed.AFTER)) {
        review.conditionHolds(new RouteFailed(watch.scope(), route));
      }
      // A secret that cannot be read does not show that a route has been mended.
      if (!route.route().equals(RouteStatus.ALL)
          && stack.badRoutes().stream().anyMatch(bad -> bad.route().equals(RouteStatus.ALL))) {
        review.keepCondition(
            review.key(
                AlertType.MONITOR_MISCONFIGURED,
                new RouteInvalid(watch.scope(), new BadRoute(route.route(), List.of())).subject()));
      }
    }
  }

  @Override
  public Ending ending(Review review, Watch watch, OpenCondition open) {
    String name = open.finding().name();
    AlertType type = open.finding().type();
    if (type == AlertType.MONITOR_BLIND) {
      return titled(
          ConditionOutcome.RECOVERED, "The monitor's reads for " + watch.name() + " work again");
    } else if (type == AlertType.MONITOR_UNSUBSCRIBED) {
      return titled(
          ConditionOutcome.RECOVERED, "The fault in AlertEmail's subscriptions is mended");
    } else if (type == AlertType.MONITOR_MISCONFIGURED
        && open.finding()
            .key()
            .equals(review.key(type, new AlertSubject(watch.arn(), name, List.of(name))))) {
      return titled(
          ConditionOutcome.RECOVERED, "The monitor's setting " + name + " is valid again");
    }
    List<RouteStatus> routes = review.view().stack().routes();
    boolean standIn = name.equals(RouteStatus.ALL) || name.equals(RouteStatus.UNNAMED);
    if (standIn) {
      return titled(
          ConditionOutcome.RECOVERED, "The fault in the monitor's routes secret is mended");
    } else if (routes.stream().noneMatch(route -> route.route().equals(name))) {
      return titled(
          ConditionOutcome.GONE,
          "The route " + name + " was removed, with the alerts that waited for it");
    }
    return titled(
        ConditionOutcome.RECOVERED,
        "The route "
            + name
            + (type == AlertType.MONITOR_MISCONFIGURED ? " is valid again" : " works again"));
  }

  public static Finding unsubscribed(
      Scope home, List<MissingSubscription> missing, Instant now, ZoneId zone) {
    return Draft.of(new Unsubscribed(home, missing), home, now, zone);
  }

  private static Ending titled(ConditionOutcome outcome, String title) {
    return new Ending(outcome, draft -> draft.title(title));
  }
}

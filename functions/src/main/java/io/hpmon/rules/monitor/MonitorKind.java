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
import io.hpmon.model.reserved.PlanShare;
import io.hpmon.review.Draft;
import io.hpmon.review.Ending;
import io.hpmon.review.KindRules;
import io.hpmon.review.Review;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;

/** The rules for a scope as a whole: whether the monitor can read it, and can deliver alerts. */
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
    IncompleteRule.apply(review);
    review.keepMarks(PlanShare.MARK);
    StackStatus stack = review.view().stack();
    Scope scope = watch.scope();
    stack.badSettings().forEach(bad -> review.conditionHolds(new Misconfigured(scope, bad)));
    stack.badRoutes().forEach(bad -> review.conditionHolds(new RouteInvalid(scope, bad)));
    if (!stack.missingSubscriptions().isEmpty()) {
      review.conditionHolds(new Unsubscribed(scope, stack.missingSubscriptions()));
    }
    if (stack.local()) {
      // Nothing here shows whether the deployed settings and routes have been mended.
      review.memory().open().values().stream()
          .map(OpenCondition::finding)
          .filter(
              finding ->
                  finding.type() == AlertType.MONITOR_MISCONFIGURED
                      || finding.type() == AlertType.MONITOR_ROUTE_FAILED)
          .forEach(finding -> review.keepCondition(finding.key()));
    }
    boolean secretUnusable =
        stack.badRoutes().stream().anyMatch(bad -> bad.route().equals(RouteStatus.ALL));
    for (RouteStatus route : stack.routes()) {
      if (route.failedFor(RouteFailed.AFTER)) {
        review.conditionHolds(new RouteFailed(scope, route));
      }
      // While the secret cannot be read, nothing shows whether an invalid route has been fixed.
      if (secretUnusable && !route.route().equals(RouteStatus.ALL)) {
        var invalid = new RouteInvalid(scope, new BadRoute(route.route(), List.of()));
        review.keepCondition(review.key(invalid.type(), invalid.subject()));
      }
    }
  }

  @Override
  public Ending ending(Review review, Watch watch, OpenCondition open) {
    String name = open.finding().name();
    AlertType type = open.finding().type();
    String settingKey = review.key(type, new AlertSubject(watch.arn(), name, List.of(name)));
    boolean misconfigured = type == AlertType.MONITOR_MISCONFIGURED;
    if (type == AlertType.MONITOR_BLIND) {
      return recovered("The monitor can read " + watch.name() + " again");
    } else if (type == AlertType.MONITOR_INCOMPLETE) {
      return IncompleteRule.ending(review);
    } else if (type == AlertType.MONITOR_UNSUBSCRIBED) {
      return recovered("The problem with AlertEmail's subscriptions is fixed");
    } else if (misconfigured && open.finding().key().equals(settingKey)) {
      return recovered("The monitor's setting " + name + " is valid again");
    } else if (name.equals(RouteStatus.ALL) || name.equals(RouteStatus.UNNAMED)) {
      return recovered("The problem with the monitor's routes secret is fixed");
    }
    // A route keeps its id, and so the key of its failure, when it is renamed.
    for (RouteStatus route : review.view().stack().routes()) {
      if (misconfigured
          ? List.of(route.route(), route.id()).contains(name)
          : review
              .key(type, new RouteFailed(watch.scope(), route).subject())
              .equals(open.finding().key())) {
        return recovered(
            "The route " + route.route() + (misconfigured ? " is valid again" : " works again"));
      }
    }
    String title = "The route " + name + " was removed, and its waiting alerts were dropped";
    return new Ending(ConditionOutcome.GONE, draft -> draft.title(title));
  }

  public static Finding unsubscribed(
      Scope home, List<MissingSubscription> missing, Instant now, ZoneId zone) {
    return Draft.of(new Unsubscribed(home, missing), home, now, zone);
  }

  private static Ending recovered(String title) {
    return new Ending(ConditionOutcome.RECOVERED, draft -> draft.title(title));
  }
}

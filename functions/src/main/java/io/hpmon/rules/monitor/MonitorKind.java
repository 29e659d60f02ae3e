package io.hpmon.rules.monitor;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.BadRoute;
import io.hpmon.model.Finding;
import io.hpmon.model.Installation;
import io.hpmon.model.Lapse;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Outcome;
import io.hpmon.model.RouteStatus;
import io.hpmon.model.Scope;
import io.hpmon.model.Subject;
import io.hpmon.model.Watch;
import io.hpmon.rules.engine.Draft;
import io.hpmon.rules.engine.Ending;
import io.hpmon.rules.engine.Judge;
import io.hpmon.rules.engine.Review;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;

/** A scope as a whole, which nothing lists. */
@Internal
public final class MonitorKind implements Judge<Watch> {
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
    Blindness.apply(review);
    Installation stack = review.view().installation();
    stack.badSettings().forEach(bad -> review.holds(new Misconfigured(watch.scope(), bad)));
    stack.badRoutes().forEach(bad -> review.holds(new RouteInvalid(watch.scope(), bad)));
    if (!stack.lapses().isEmpty()) {
      review.holds(new Unsubscribed(watch.scope(), stack.lapses()));
    }
    for (RouteStatus route : stack.routes()) {
      if (route.failedFor(RouteFailed.AFTER)) {
        review.holds(new RouteFailed(watch.scope(), route));
      }
      // A secret that cannot be read does not show that a route has been mended.
      if (!route.route().equals(RouteStatus.ALL)
          && stack.badRoutes().stream().anyMatch(bad -> bad.route().equals(RouteStatus.ALL))) {
        review.keep(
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
      return titled(Outcome.RECOVERED, "The monitor's reads for " + watch.name() + " work again");
    } else if (type == AlertType.MONITOR_UNSUBSCRIBED) {
      return titled(Outcome.RECOVERED, "The fault in AlertEmail's subscriptions is mended");
    } else if (type == AlertType.MONITOR_MISCONFIGURED
        && open.finding()
            .key()
            .equals(review.key(type, new Subject(watch.arn(), name, List.of(name))))) {
      return titled(Outcome.RECOVERED, "The monitor's setting " + name + " is valid again");
    }
    List<RouteStatus> routes = review.view().installation().routes();
    boolean standIn = name.equals(RouteStatus.ALL) || name.equals(RouteStatus.UNNAMED);
    if (standIn) {
      return titled(Outcome.RECOVERED, "The fault in the monitor's routes secret is mended");
    } else if (routes.stream().noneMatch(route -> route.route().equals(name))) {
      return titled(
          Outcome.GONE, "The route " + name + " was removed, with the alerts that waited for it");
    }
    return titled(
        Outcome.RECOVERED,
        "The route "
            + name
            + (type == AlertType.MONITOR_MISCONFIGURED ? " is valid again" : " works again"));
  }

  public static Finding unsubscribed(Scope home, List<Lapse> lapses, Instant now, ZoneId zone) {
    return Draft.of(new Unsubscribed(home, lapses), home, now, zone);
  }

  private static Ending titled(Outcome outcome, String title) {
    return new Ending(outcome, draft -> draft.title(title));
  }
}

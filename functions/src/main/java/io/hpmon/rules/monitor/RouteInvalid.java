package io.hpmon.rules.monitor;

import io.hpmon.model.AlertType;
import io.hpmon.model.Scope;
import io.hpmon.model.Text;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.health.BadRoute;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.review.Draft;
import io.hpmon.review.Fact;
import java.util.List;

/** One route is invalid, or the secret that holds all routes cannot be used. */
record RouteInvalid(Scope scope, BadRoute bad) implements Fact {
  static final String SETTING = "RoutesSecretArn";

  @Override
  public AlertType type() {
    return AlertType.MONITOR_MISCONFIGURED;
  }

  @Override
  public AlertSubject subject() {
    return new AlertSubject(scope.id(), bad.route(), List.of(SETTING, bad.route()));
  }

  @Override
  public String fingerprint() {
    // The error for an unreadable secret may vary between attempts, which must not alert again.
    // The error of one route is compared as text, so rewording it repeats an open alert on upgrade.
    return bad.route().equals(RouteStatus.ALL) ? "" : Text.hash(bad.inWords());
  }

  @Override
  public void writeText(Draft draft) {
    boolean wholeSecret = bad.route().equals(RouteStatus.ALL);
    String unusable = wholeSecret ? "its routes secret" : RouteFailed.routeInWords(bad.route());
    draft.title("The monitor cannot use " + unusable);
    bad.errors().forEach(error -> draft.say("  " + error));
    draft
        .say(
            wholeSecret
                ? "Alerts for routes wait until you fix the secret. The SNS topics still get"
                    + " alerts."
                : "Alerts for this route wait until you fix it. Other routes and the SNS topics"
                    + " still get alerts.")
        .detail("setting", SETTING)
        .detail("value", bad.route() + ": " + bad.inWords())
        .detail("route", bad.route())
        .step(
            "Fix the secret that RoutesSecretArn names. You do not need to deploy again. To test a"
                + " file first: hpmon routes check FILE");
  }
}
